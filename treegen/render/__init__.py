"""What people see: text, charts, diagrams, plots and the web page. Never imports search."""
