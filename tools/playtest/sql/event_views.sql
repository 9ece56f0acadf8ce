-- For each view of an event, the statement that makes a temporary copy with a `weight`.
SELECT format('CREATE TEMP VIEW IF NOT EXISTS "%w" AS %s;', name,
              replace(substr(sql, instr(sql, 'SELECT')), 'FROM events ', ', weight FROM events '))
FROM main.sqlite_schema
WHERE type = 'view' AND name IN (SELECT name FROM _catalogue_views) AND sql NOT NULL;
