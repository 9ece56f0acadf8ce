SELECT series, x, quartiles[2] AS y, quartiles[1] AS low, quartiles[3] AS high, n
FROM (SELECT series, x, length(sorted) AS n,
             -- Exact, and between the two nearest values, where quantileExact picks one.
             arrayMap(rank -> sorted[toUInt64(rank) + 1] + (rank - floor(rank)) *
                              (sorted[toUInt64(ceil(rank)) + 1] - sorted[toUInt64(rank) + 1]),
                      [(n - 1) * 0.25, (n - 1) * 0.5, (n - 1) * 0.75]) AS quartiles
      FROM (SELECT ifNull(enemy, '') AS series,
                   floor(best * 5 + 0.500001) / 5 AS x,
                   arraySort(groupArray(assumeNotNull(time_to_kill_s))) AS sorted
            FROM (SELECT session_id, ifNull(weapon_id, 0) AS held, enemy, time_to_kill_s
                  FROM {enemy_killed}
                  WHERE time_to_kill_s IS NOT NULL) AS kills
            ALL INNER JOIN (SELECT session_id, ifNull(weapon_id, 0) AS held,
                                   max(assumeNotNull(quality)) AS best
                            FROM {weapon_equipped}
                            WHERE held > 0 AND session_id != '' AND quality IS NOT NULL
                            GROUP BY session_id, held) AS weapons USING (session_id, held)
            GROUP BY series, x))
ORDER BY series, x;
