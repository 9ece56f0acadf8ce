SELECT panel, label, quartiles[2] AS value, quartiles[1] AS low, quartiles[3] AS high, n
FROM (SELECT ifNull(activity, '') AS panel,
             if(assumeNotNull(auto_play), 'Auto-play', 'By hand') AS label,
             count() AS n,
             arraySort(groupArray(assumeNotNull(quality))) AS sorted,
             -- Exact, and between the two nearest values, where quantileExact picks one.
             arrayMap(rank -> sorted[toUInt64(rank) + 1] + (rank - floor(rank)) *
                              (sorted[toUInt64(ceil(rank)) + 1] - sorted[toUInt64(rank) + 1]),
                      [(n - 1) * 0.25, (n - 1) * 0.5, (n - 1) * 0.75]) AS quartiles
      FROM {activity_completed}
      WHERE quality IS NOT NULL AND auto_play IS NOT NULL
      GROUP BY panel, label)
ORDER BY panel, label DESC;
