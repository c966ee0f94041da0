"""What reviewers' words say, one sentence at a time. Who wrote them is not its concern."""
