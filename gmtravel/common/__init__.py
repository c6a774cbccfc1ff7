"""What every layer needs: errors, names, quantities, reading files, and reports."""
