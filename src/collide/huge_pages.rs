//! A query of a large level waits mostly for its addresses to be translated, and a build for pages.

/// An empty vector. Where the system gives huge pages only when asked, it has asked.
pub fn vec_with_capacity<T>(capacity: usize) -> Vec<T> {
    let mut vector = Vec::with_capacity(capacity);
    ask_for(vector.spare_capacity_mut());
    vector
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "docs/performance.md has what it gains")]
fn ask_for<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let (start, length) = (memory.as_mut_ptr().cast::<u8>(), size_of_val(memory));
    let skipped = start.align_offset(HUGE_PAGE);
    let whole_pages = length.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if whole_pages > 0 {
        let (first, advice) =
            (start.wrapping_add(skipped).cast(), rustix::mm::Advice::LinuxHugepage);
        // SAFETY: the range lies within `memory`, and this advice changes neither contents nor access.
        _ = unsafe { rustix::mm::madvise(first, whole_pages, advice) };
    }
}

#[cfg(not(target_os = "linux"))]
fn ask_for<T>(_: &mut [T]) {}
