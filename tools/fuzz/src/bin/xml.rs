#![no_main]

onisim_fuzz::target!(Xml);
