"""The rule language as a file spells it. Data only: `compiler` gives it its meaning."""
