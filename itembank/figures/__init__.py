"""Figures that an author describes in a few lines, drawn as SVG and put into words."""
