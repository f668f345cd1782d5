"""Written answers: finding their words and pictures, wherever a student put them."""
