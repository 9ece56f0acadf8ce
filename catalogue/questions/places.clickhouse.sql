SELECT panel,
       (floor(east / cell) + 0.5) * cell AS x,
       (floor(north / cell) + 0.5) * cell AS y,
       cell,
       sum(moves) AS heat,
       sum(deaths) AS marks,
       count() AS n
FROM (SELECT map AS panel, assumeNotNull(x) AS east, assumeNotNull(y) AS north,
             weight AS moves, toFloat64(0) AS deaths
      FROM {movement_sample} WHERE x IS NOT NULL AND y IS NOT NULL
      UNION ALL
      SELECT map AS panel, assumeNotNull(x) AS east, assumeNotNull(y) AS north,
             toFloat64(0) AS moves, weight AS deaths
      FROM {player_died} WHERE x IS NOT NULL AND y IS NOT NULL) AS places
-- At most 32 cells across, each a whole number of metres.
ALL INNER JOIN (SELECT map AS panel,
                       floor(assumeNotNull(greatest(max(x) - min(x), max(y) - min(y))) / 32 + 1e-6) + 1
                           AS cell
                FROM (SELECT map, x, y FROM {movement_sample}
                      UNION ALL
                      SELECT map, x, y FROM {player_died})
                WHERE x IS NOT NULL AND y IS NOT NULL
                GROUP BY panel) AS grids USING (panel)
GROUP BY panel, x, y, cell
ORDER BY panel, x, y;
