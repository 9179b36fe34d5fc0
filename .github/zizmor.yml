rules:
  unpinned-uses:
    config:
      policies:
        # GitHub's own actions may be named by a tag. Any other needs a commit's hash.
        actions/*: ref-pin
