<?xml version="1.0"?>
<!-- One of two shards. scripts/cluster fills in each name between at signs. -->
<yandex>
    <logger>
        <level>warning</level>
        <log>./server.log</log>
        <size>10M</size>
        <count>2</count>
    </logger>

    <listen_host>127.0.0.1</listen_host>
    <http_port>@HTTP_PORT@</http_port>
    <tcp_port>@TCP_PORT@</tcp_port>
    <keep_alive_timeout>3</keep_alive_timeout>

    <path>./data/</path>
    <users_config>users.xml</users_config>
    <default_profile>default</default_profile>
    <mark_cache_size>5368709120</mark_cache_size>
    <timezone>UTC</timezone>

    <remote_servers>
        <telemetry>
            <shard>
                <replica>
                    <host>127.0.0.1</host>
                    <port>@SHARD1_TCP_PORT@</port>
                    <password>@ADMIN_PASSWORD@</password>
                </replica>
            </shard>
            <shard>
                <replica>
                    <host>127.0.0.1</host>
                    <port>@SHARD2_TCP_PORT@</port>
                    <password>@ADMIN_PASSWORD@</password>
                </replica>
            </shard>
        </telemetry>
    </remote_servers>
</yandex>
