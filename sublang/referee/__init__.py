"""What happens when a crew takes a step."""
