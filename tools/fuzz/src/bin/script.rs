#![no_main]

onisim_fuzz::target!(Script);
