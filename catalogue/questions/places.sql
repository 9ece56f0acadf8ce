-- title: Where do players move and die?
-- order: 3
-- events: movement_sample, player_died
-- x: x (m)
-- y: y (m)
-- heat: Movement samples
-- marks: Deaths
-- sample: positions
-- finding: The deadliest spot is near {top.x}, {top.y} on {top.panel}, with {top.share} of that
--   map's deaths.
-- note: Each map is drawn to scale, with y upwards. Point at a cell for its numbers.
WITH places AS (SELECT coalesce(map, '') AS panel, x AS east, y AS north, weight AS moves, 0 AS deaths
                FROM movement_sample WHERE x NOT NULL AND y NOT NULL
                UNION ALL
                SELECT coalesce(map, ''), x, y, 0, weight
                FROM player_died WHERE x NOT NULL AND y NOT NULL),
     -- At most 32 cells across, each a whole number of metres.
     grids AS (SELECT panel,
                      floor(max(max(east) - min(east), max(north) - min(north)) / 32 + 1e-6) + 1 AS cell
               FROM places GROUP BY panel)
SELECT panel,
       (floor(east / cell) + 0.5) * cell AS x,
       (floor(north / cell) + 0.5) * cell AS y,
       cell,
       total(moves) AS heat,
       total(deaths) AS marks,
       count(*) AS n
FROM places JOIN grids USING (panel)
GROUP BY panel, x, y
ORDER BY panel, x, y;
