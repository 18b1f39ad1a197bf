"""A file as cells under headings: delimited text, workbooks and Parquet."""
