// Each thread fills a block of its own, and the file must not show it.
#include "platform/clock.h"
#include "spool/remains.h"
#include "subsystem/object.h"
#include "support/rig.h"

#define THREADS 5
#define TURNS 1200

static struct {
    telemetry *t;
    atomic_int threads;
    _Atomic int64_t turn;
    int players[TURNS];
    bool flushes;
} game;

/// So large an event is a record of its own.
static void emit_long_step(telemetry *t, int64_t n) {
    static const telemetry_field nulls[1100];
    telemetry_field fields[] = {telemetry_int("n", n), telemetry_array("many", nulls, 1100)};
    telemetry_emit(t, "step", fields, 2);
}

static void take_turns(void *unused) {
    (void)unused;
    int me = game.threads++;
    for (int64_t n; (n = game.turn) < TURNS; tlm_thread_yield()) {
        if (game.players[n] != me) continue;
        if (n % 50 == 0) telemetry_set_party_size(game.t, (uint32_t)(n / 50));
        (n % 41 ? emit_step : emit_long_step)(game.t, n);
        if (game.flushes && n % 100 == 0) telemetry_flush(game.t, 0);
        game.turn++;
    }
}

static void play_in_turns(test_rig *rig, bool flushes) {
    uint64_t seed = 11;
    for (int n = 0; n < TURNS; n++) game.players[n] = (int)(next_random(&seed) % THREADS);
    game.t = rig_start_with_file(rig);
    game.threads = 0;
    game.turn = 0;
    game.flushes = flushes;
    tlm_thread threads[THREADS];
    for (int i = 0; i < THREADS; i++) tlm_thread_start(&threads[i], "player", take_turns, NULL);
    for (int i = 0; i < THREADS; i++) tlm_thread_join(&threads[i]);
}

static void assert_turns(test_rig *rig) {
    size_t n;
    json_t *events = rig_read(rig), *event;
    assert_steps(rig, TURNS);
    const char *time_before = "";
    double game_time_before = 0;
    json_array_foreach(events, n, event) {
        assert_int_equal(json_integer_value(json_object_get(event, "party_size")), n / 50);
        const char *time = json_string_value(json_object_get(event, "timestamp_utc"));
        double game_time = json_number_value(json_object_get(event, "game_time"));
        assert_true(strcmp(time, time_before) >= 0 && game_time >= game_time_before);
        time_before = time;
        game_time_before = game_time;
    }
}

static void threads_that_take_turns_have_their_lines_and_times_in_order(void **state) {
    test_rig *rig = *state;
    rig->config.drain_ms = 1;
    play_in_turns(rig, true);
    rig_stop(rig);
    assert_turns(rig);
}

/// Gives the spool as a kill would leave it.
static char *play_and_copy_spool(test_rig *rig, size_t *size) {
    rig->config.drain_ms = 3600000;
    play_in_turns(rig, false);
    test_path path;
    rig_find_files(rig, ".spool", &path);
    return read_file(path.text, size);
}

static void a_walk_goes_on_from_any_bookmark(void **state) {
    size_t size;
    char *spool = play_and_copy_spool(*state, &size);
    tlm_spool_header header;
    memcpy(&header, spool, sizeof header);
    tlm_remains remains;
    tlm_spool_report report;
    tlm_open_remains(&remains, &header, spool, spool, size, &report);
    size_t most_blocks = 0;
    for (uint64_t seq = 0; seq < TURNS; seq++) {
        tlm_walk *walk = &remains.walk;
        tlm_walk_from(walk, tlm_walk_bookmark(walk), walk->end);
        assert_int_equal(tlm_record_seq(tlm_walk_next(walk)), seq);
        if (walk->cursor_count > most_blocks) most_blocks = walk->cursor_count;
    }
    assert_int_equal(tlm_walk_next(&remains.walk).kind, TLM_RECORD_NONE);
    assert_true(most_blocks > 1);
    free(spool);
}

static void put_record(const tlm_ring *ring, uint64_t position, tlm_record_kind kind, uint64_t seq,
                       size_t size) {
    memcpy(tlm_ring_body(ring, position), &seq, sizeof seq);
    tlm_ring_commit(ring, position, kind, size);
}

/// The game may have written a block's lines before a slower thread had a place for its event.
static void a_record_beyond_the_seal_never_goes_before_a_block_within_it(void **state) {
    (void)state;
    static uint64_t words[512];
    tlm_ring ring = {(char *)words, sizeof words, 1};
    put_record(&ring, 0, TLM_RECORD_BLOCK, 0, 1016);
    put_record(&ring, TLM_BLOCK_HEAD_BYTES, TLM_RECORD_COMPACT, 5, 32);
    put_record(&ring, 1024, TLM_RECORD_EVENT, 4, 88);
    tlm_walk walk = {.ring = ring, .earlier = ring, .bytes_held = ring.size, .skips_holes = true};
    tlm_walk_from(&walk, (tlm_bookmark){.seal = 1024}, ring.size);
    assert_int_equal(tlm_record_seq(tlm_walk_next(&walk)), 5);
    assert_int_equal(tlm_record_seq(tlm_walk_next(&walk)), 4);
    tlm_walk_from(&walk, (tlm_bookmark){.seal = 1120}, ring.size);
    assert_int_equal(tlm_record_seq(tlm_walk_next(&walk)), 4);
    assert_int_equal(tlm_record_seq(tlm_walk_next(&walk)), 5);
}

/// Begins an emit and stops halfway, as a thread does that loses its core.
static tlm_lane *stall_an_emit(telemetry *t) {
    emit_step(t, 0);
    tlm_lane *lane = tlm_hold_any_lane(&t->lanes);
    assert_true(tlm_lane_is_ready(&t->lanes, lane, 0));
    return lane;
}

static void finish_the_emit(telemetry *t, tlm_lane *lane) {
    const tlm_stored_type type = {.record = "\4\0\0\0slow", .size = 8, .slot = 1};
    tlm_compact_record *record = tlm_lane_record(lane);
    *record = (tlm_compact_record){.seq = tlm_fetch_add(&t->next_seq, 1),
                                   .envelope_at = (uint16_t)lane->envelope_at,
                                   .type = (uint16_t)tlm_queue_type_place(lane->queue, &type)};
    tlm_lane_commit(lane, 0);
    tlm_release_lane(lane);
}

static void a_block_is_not_given_back_while_an_emit_is_inside_it(void **state) {
    test_rig *rig = *state;
    rig->config.drain_ms = 3600000;
    telemetry *t = rig_start_with_file(rig);
    tlm_lane *lane = stall_an_emit(t);
    emit_step(t, 1);
    telemetry_status while_stalled = telemetry_flush(t, 30);
    emit_step(t, 2);
    finish_the_emit(t, lane);
    assert_int_equal(while_stalled, TELEMETRY_TIMED_OUT);
    assert_int_equal(telemetry_flush(t, 60000), TELEMETRY_OK);
    rig_read(rig);
    assert_steps(rig, 3);
    assert_int_equal(rig_count(rig, "slow"), 1);
}

static void close_the_file(void *t) {
    telemetry_set_sink(t, telemetry_null_sink());
}

static void a_file_outlives_the_emits_that_are_inside_its_blocks(void **state) {
    test_rig *rig = *state;
    rig->config.drain_ms = 3600000;
    telemetry *t = rig_start_with_file(rig);
    tlm_lane *lane = stall_an_emit(t);
    tlm_thread closer;
    tlm_thread_start(&closer, "closer", close_the_file, t);
    while (telemetry_is_on(t)) tlm_thread_yield();
    tlm_sleep_ms(30);
    finish_the_emit(t, lane);
    tlm_thread_join(&closer);
    assert_event_names(rig, "step slow");
}

static void an_event_that_finds_every_lane_taken_is_kept(void **state) {
    test_rig *rig = *state;
    telemetry *t = rig_start_with_file(rig);
    for (int n = 0; n <= TLM_LANE_COUNT; n++) {
        emit_step(t, n);
        assert_true((tlm_hold_any_lane(&t->lanes) != NULL) == (n < TLM_LANE_COUNT));
    }
    for (int i = 0; i < TLM_LANE_COUNT; i++) tlm_release_lane(&t->lanes.all[i]);
    rig_stop(rig);
    rig_read(rig);
    assert_steps(rig, TLM_LANE_COUNT + 1);
}

static void threads_that_seldom_emit_take_little_of_the_ring(void **state) {
    test_rig *rig = *state;
    rig->config.drain_ms = 3600000;
    telemetry *t = telemetry_create(&rig->config);
    telemetry_sink sink = telemetry_jsonl_sink(rig->t = t, NULL);
    telemetry_set_sink(t, sink);
    for (int n = 0; n < TLM_LANE_COUNT; n++) {
        emit_step(t, n);
        tlm_hold_any_lane(&t->lanes); // As another thread would see it
    }
    for (int i = 0; i < TLM_LANE_COUNT; i++) tlm_release_lane(&t->lanes.all[i]);
    assert_in_range(tlm_queue_ring_bytes(sink.self), 1, TLM_LANE_COUNT * 512);
}

static void a_file_can_be_lent_to_two_subsystems_and_outlive_both(void **state) {
    test_rig *rig = *state;
    telemetry_sink file = telemetry_jsonl_sink(rig->t = telemetry_create(&rig->config), NULL);
    telemetry_sink_vtable lent = *file.vtable;
    lent.destroy = NULL;
    telemetry *users[] = {telemetry_create(NULL), telemetry_create(NULL)};
    for (int i = 0; i < 2; i++) telemetry_set_sink(users[i], (telemetry_sink){&lent, file.self});
    for (int n = 0; n < 200; n++) {
        emit_step(users[n % 2], n);
        if (n % 10 == 9) telemetry_flush(users[0], 60000);
    }
    for (int i = 0; i < 2; i++) telemetry_destroy(users[i]);
    telemetry_set_sink(rig->t, file);
    emit_step(rig->t, 200);
    rig_stop(rig);
    assert_int_equal(json_array_size(rig_read(rig)), 201);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_with_rig(threads_that_take_turns_have_their_lines_and_times_in_order),
        test_with_rig(a_walk_goes_on_from_any_bookmark),
        cmocka_unit_test(a_record_beyond_the_seal_never_goes_before_a_block_within_it),
        test_with_rig(a_block_is_not_given_back_while_an_emit_is_inside_it),
        test_with_rig(a_file_outlives_the_emits_that_are_inside_its_blocks),
        test_with_rig(an_event_that_finds_every_lane_taken_is_kept),
        test_with_rig(threads_that_seldom_emit_take_little_of_the_ring),
        test_with_rig(a_file_can_be_lent_to_two_subsystems_and_outlive_both),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
