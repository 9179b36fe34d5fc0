//! The trees in a file are lists of nodes that name their children, and need not be trees at all.

/// Refuses nodes that lead back to themselves. A child that is out of range is not followed.
pub fn check_acyclic<Children: Iterator<Item = usize>>(
    count: usize,
    children: impl Fn(usize) -> Children,
) -> Result<(), String> {
    let children = |node| children(node).filter(|&child| child < count);
    let mut parents = vec![0_u32; count];
    (0..count).flat_map(children).for_each(|child| parents[child] += 1);
    // Taking away the nodes that nothing leads to leaves only cycles, and what hangs from them.
    let mut free: Vec<usize> = (0..count).filter(|&node| parents[node] == 0).collect();
    while let Some(node) = free.pop() {
        for child in children(node) {
            parents[child] -= 1;
            free.extend((parents[child] == 0).then_some(child));
        }
    }
    match parents.iter().position(|&left| left > 0) {
        Some(node) => Err(format!("its nodes form a cycle, at or above node {node}")),
        None => Ok(()),
    }
}

/// For each node, whether it is usable and leads only to nodes that exist, are usable, and do not
/// lead back to themselves.
pub fn sound_nodes<Children: Iterator<Item = usize>>(
    count: usize,
    children: impl Fn(usize) -> Children,
    is_usable: impl Fn(usize) -> bool,
) -> Vec<bool> {
    let mut parents = vec![Vec::new(); count];
    let mut doubts = Vec::from_iter((0..count).map(|node| usize::from(!is_usable(node))));
    for (node, doubt) in doubts.iter_mut().enumerate() {
        for child in children(node) {
            *doubt += 1;
            if let Some(parents) = parents.get_mut(child) {
                parents.push(node);
            }
        }
    }
    let mut sound: Vec<usize> = (0..count).filter(|&node| doubts[node] == 0).collect();
    while let Some(node) = sound.pop() {
        for &parent in &parents[node] {
            doubts[parent] -= 1;
            sound.extend((doubts[parent] == 0).then_some(parent));
        }
    }
    doubts.into_iter().map(|doubt| doubt == 0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shared_child_is_no_cycle_but_a_way_back_is() {
        let check =
            |graph: &[&[usize]]| check_acyclic(graph.len(), |node| graph[node].iter().copied());
        assert!(check(&[&[1, 2], &[2, 9], &[]]).is_ok());
        assert!(check(&[&[1], &[2], &[1]]).unwrap_err().contains("node 1"));
        assert!(check(&[&[0]]).is_err());
    }
}
