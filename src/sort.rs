//! A sort for where speed does not matter. Each use of the standard one adds about 10 kB to the archive.

/// Heapsort: in place, in n log n time, and not stable.
#[inline(never)]
pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    // The first `length / 2` turns make the heap, and each of the rest moves its greatest to the end.
    let length = items.len();
    for turn in (0..length + length / 2).rev() {
        let mut parent = turn.saturating_sub(length);
        if turn < length {
            items.swap(0, turn);
        }
        let heap = &mut items[..turn.min(length)];
        while let Some(child) =
            (2 * parent + 1..heap.len().min(2 * parent + 3)).max_by_key(|&at| key(&heap[at]))
            && key(&heap[parent]) < key(&heap[child])
        {
            heap.swap(parent, child);
            parent = child;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_standard_sort() {
        for length in 0..100u32 {
            let mut ours: Vec<_> = (0..length).map(|index| (index + length).pow(3) % 41).collect();
            let mut theirs = ours.clone();
            super::by_key(&mut ours, |&item| item);
            theirs.sort_unstable();
            assert_eq!(ours, theirs);
        }
    }
}
