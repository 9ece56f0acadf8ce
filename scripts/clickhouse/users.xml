<?xml version="1.0"?>
<!-- nginx turns each key into one of these users. No key leads to `default`. -->
<yandex>
    <profiles>
        <default>
            <!-- A shard that is told to stop waits this long for the other's idle connections. -->
            <poll_interval>1</poll_interval>
        </default>
        <game>
            <!-- Answer only once each shard has its rows. Otherwise they wait in a queue on the
                 shard that answered, where queries miss them, and the game has deleted its copy. -->
            <insert_distributed_sync>1</insert_distributed_sync>
            <allow_ddl>0</allow_ddl>
            <max_memory_usage>500000000</max_memory_usage>
        </game>
        <analyst>
            <readonly>1</readonly>
            <max_memory_usage>8000000000</max_memory_usage>
        </analyst>
    </profiles>

    <users>
        <default>
            <password>@ADMIN_PASSWORD@</password>
            <networks><ip>127.0.0.1</ip></networks>
            <profile>default</profile>
            <quota>default</quota>
        </default>
        <game>
            <password>@GAME_PASSWORD@</password>
            <networks><ip>127.0.0.1</ip></networks>
            <profile>game</profile>
            <quota>default</quota>
            <allow_databases><database>telemetry</database></allow_databases>
        </game>
        <analyst>
            <password>@ANALYST_PASSWORD@</password>
            <networks><ip>127.0.0.1</ip></networks>
            <profile>analyst</profile>
            <quota>default</quota>
            <allow_databases><database>telemetry</database></allow_databases>
        </analyst>
    </users>

    <quotas>
        <default/>
    </quotas>
</yandex>
