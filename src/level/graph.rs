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
