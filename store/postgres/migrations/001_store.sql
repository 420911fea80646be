-- +goose Up
CREATE TABLE errand_store (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    format   integer NOT NULL,
    secret   bytea
);
INSERT INTO errand_store (format) VALUES (1);

-- Times are milliseconds since the Unix epoch. Every commit replaces a row, so
-- the table leaves room in its pages and is vacuumed early.
CREATE TABLE errand_threads (
    id      bigint GENERATED ALWAYS AS IDENTITY,
    version bigint NOT NULL,
    updated bigint NOT NULL,
    due     bigint,
    owner   text COLLATE "C" NOT NULL,
    thread  text COLLATE "C" NOT NULL,
    nodes   text[],
    search  bytea,
    state   bytea,
    PRIMARY KEY (owner, thread)
) WITH (fillfactor = 85, autovacuum_vacuum_scale_factor = 0.02);
-- The condition always holds. It keeps the planner from taking this index to
-- find one thread, which would read all of the owner's.
CREATE INDEX errand_threads_list ON errand_threads (owner, updated, thread) WHERE id > 0;
CREATE INDEX errand_threads_due ON errand_threads (due) WHERE due IS NOT NULL;
CREATE INDEX errand_threads_jobs ON errand_threads (nodes) WHERE nodes IS NOT NULL;

-- Records and blobs change only in a statement that also changes their thread.
-- A foreign key would add a lookup for each row, and nothing else.
CREATE TABLE errand_records (
    thread_id bigint NOT NULL,
    seq       bigint NOT NULL,
    name      text COLLATE "C",
    search    bytea,
    data      bytea,
    PRIMARY KEY (thread_id, seq)
);
CREATE INDEX errand_records_name ON errand_records (thread_id, name, seq) WHERE name IS NOT NULL;
CREATE INDEX errand_records_search ON errand_records (thread_id) WHERE search IS NOT NULL;

CREATE TABLE errand_blobs (
    thread_id bigint NOT NULL,
    id        text COLLATE "C" NOT NULL,
    data      bytea,
    PRIMARY KEY (thread_id, id)
);
-- Most files are compressed already.
ALTER TABLE errand_blobs ALTER data SET STORAGE EXTERNAL;

-- A node has renewed its lease without a gap from "since" to "renewed".
CREATE TABLE errand_nodes (
    name    text PRIMARY KEY,
    since   timestamptz NOT NULL,
    renewed timestamptz NOT NULL
);

-- The empty owner holds a day's total.
CREATE TABLE errand_usage (
    day    bigint NOT NULL,
    owner  text COLLATE "C" NOT NULL,
    tokens bigint NOT NULL,
    PRIMARY KEY (day, owner)
);
