#![no_main]

onisim_fuzz::target!(Container);
