"""What can be asked about drawn cards: measures, and the events that compare them."""
