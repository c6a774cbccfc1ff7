"""Maps of a chart, for the terminal and as SVG."""
