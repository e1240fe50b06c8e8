"""What staff decide by hand (marks, overrides, weights, lateness), and the totals that follow."""
