"""What tables, calculators and drills share, whatever the game: the felt, odds and hints."""
