"""What must hold in a simulation. Each module objects through the journal."""
