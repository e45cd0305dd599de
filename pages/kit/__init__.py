"""What a lesson is made of. Nothing here knows which program shows it."""
