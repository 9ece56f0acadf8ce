#include "net/protocol.h"

#include <telemetry/input.h>

#include <string.h>

_Static_assert(sizeof(welcome) <= MAX_MESSAGE_SIZE, "the world must fit in one message");

static bool is_join(const seat_order *order) {
    return order->change == SEAT_JOINS || order->change == SEAT_JOINS_AS_BOT;
}

static char *put(char *at, const void *value, size_t size) {
    memcpy(at, value, size);
    return at + size;
}

size_t tick_pack(const tick_message *tick, char bytes[MAX_MESSAGE_SIZE]) {
    static const seat_order silence;
    char *at = put(bytes, &tick->intents_used, sizeof tick->intents_used);
    at = put(at, &tick->world_hash, sizeof tick->world_hash);
    at = put(at, &tick->others_cheats, 1);
    at = put(at, &tick->orders.cheats, 1);
    at = put(at, &tick->orders.map, 1);
    for (int32_t seat = 0; seat < MAX_PLAYERS; seat++) {
        const seat_order *order = &tick->orders.seats[seat];
        if (memcmp(order, &silence, sizeof silence) == 0) continue;
        *at++ = (char)seat;
        at = put(at, order, is_join(order) ? sizeof *order : offsetof(seat_order, newcomer));
    }
    return (size_t)(at - bytes);
}

static bool take(telemetry_span *bytes, void *value, size_t size) {
    if (bytes->size < size) return false;
    memcpy(value, bytes->data, size);
    *bytes = (telemetry_span){bytes->data + size, bytes->size - size};
    return true;
}

static bool take_seat(telemetry_span *bytes, orders *o) {
    uint8_t seat;
    if (!take(bytes, &seat, 1) || seat >= MAX_PLAYERS) return false;
    seat_order *order = &o->seats[seat];
    if (!take(bytes, order, offsetof(seat_order, newcomer))) return false;
    if (is_join(order)) return take(bytes, &order->newcomer, sizeof order->newcomer);
    return order->change < SEAT_CHANGE_COUNT;
}

bool tick_unpack(tick_message *tick, telemetry_span bytes) {
    *tick = (tick_message){0};
    bool is_sound = take(&bytes, &tick->intents_used, sizeof tick->intents_used) &&
                    take(&bytes, &tick->world_hash, sizeof tick->world_hash) &&
                    take(&bytes, &tick->others_cheats, 1) &&
                    take(&bytes, &tick->orders.cheats, 1) && take(&bytes, &tick->orders.map, 1) &&
                    tick->orders.map < MAP_COUNT;
    while (is_sound && bytes.size > 0) is_sound = take_seat(&bytes, &tick->orders);
    return is_sound;
}

bool next_delivery(telemetry *t, transport *from, uint32_t patience_ms, delivery *d) {
    transport_set_patience(from, patience_ms);
    telemetry_span bytes;
    while (telemetry_next_data(t, "network", transport_poll, from, &bytes)) {
        uint8_t header[DELIVERY_HEADER_SIZE];
        if (!take(&bytes, header, sizeof header) || header[0] >= MAX_PEERS) continue;
        *d = (delivery){.peer = header[0], .what = header[1], .message = bytes};
        return true;
    }
    return false;
}
