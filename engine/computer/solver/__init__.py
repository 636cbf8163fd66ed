"""What trains the networks that `hard` plays by. A running bot never loads it."""
