"""The parts of a lesson. Each draws its own scene, and answers its own presses."""
