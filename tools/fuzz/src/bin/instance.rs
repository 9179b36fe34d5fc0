#![no_main]

onisim_fuzz::target!(Instance);
