mod slots;
mod story;
