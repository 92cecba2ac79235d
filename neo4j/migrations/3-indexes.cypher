// Format version 3.

// A category's part sheets by name, and the figures of all parameters by size.
CREATE INDEX lists_key IF NOT EXISTS FOR ()-[r:LISTS]-() ON (r.category, r.key);
CREATE INDEX figure_of_size IF NOT EXISTS FOR ()-[r:FIGURE_OF]-() ON (r.series, r.size);
