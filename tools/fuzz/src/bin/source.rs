#![no_main]

onisim_fuzz::target!(Source);
