// Package index keeps what is known of a repository, and hands it out as snapshots.
//
// Analysis is stored by content, so a rename, a branch switch or a second work tree
// reuses it. The store is one folder:
//
//	index-vN.db  SQLite: a manifest, import graph and history for each tree,
//	             a catalogue for each shard, an outline for each content
//	shards/      immutable bleve indexes
//	lock         held by whoever changes either
package index

import (
	"bytes"
	"database/sql"
	"encoding/gob"
	"errors"
	"fmt"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"modernc.org/sqlite"

	"ctxpan/cache"
	"ctxpan/index/history"
	"ctxpan/index/imports"
	"ctxpan/index/syntax"
)

// Raise formatVersion whenever the same files would be stored differently. Old stores are rebuilt.
const formatVersion = "2"

var (
	// ErrStale means that files changed under a snapshot. A new one will work.
	ErrStale = errors.New("files changed during the search")
	// ErrDamaged means that the store cannot be trusted, and must be rebuilt.
	ErrDamaged = errors.New("the index is damaged")
	// ErrNoRecord means that another process has moved on and tidied up or, if it lasts, that the store is damaged.
	ErrNoRecord = errors.New("the index lacks a record")
)

// The tables. Each maps a name to one sealed gob record.
const (
	manifests  = "manifests"
	graphs     = "graphs"
	histories  = "histories"
	catalogues = "catalogues"
	outlines   = "outlines"
)

type record interface {
	manifest | imports.Graph | history.Record | catalogue | syntax.Outline
}

type store struct {
	dir string
	db  *sql.DB
}

func openStore(dir string) (*store, error) {
	// Checksums catch what a power cut leaves behind, so there is no need to wait for the disk.
	address := url.URL{Scheme: "file", OmitHost: true, Path: filepath.ToSlash(databaseIn(dir)),
		RawQuery: "_txlock=immediate&_pragma=busy_timeout(60000)&_pragma=synchronous(off)&_pragma=mmap_size(1000000000)"}
	db, err := sql.Open("sqlite", address.String())
	return &store{dir, db}, err
}

func databaseIn(dir string) string { return filepath.Join(dir, "index-v"+formatVersion+".db") }

func (s *store) shardDir(name string) string { return filepath.Join(s.dir, "shards", name) }

// shardStamp describes a shard's files well enough to notice that they were cut or overwritten.
func (s *store) shardStamp(name string) string {
	entries, _ := os.ReadDir(s.shardDir(name))
	var stamp strings.Builder
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			_, _ = fmt.Fprintln(&stamp, entry.Name(), info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamp.String()
}

// prepare creates whatever a new store lacks.
func (s *store) prepare() error {
	schema := "PRAGMA page_size = 16384; BEGIN;"
	for _, table := range []string{manifests, graphs, histories, catalogues, outlines} {
		schema += "CREATE TABLE IF NOT EXISTS " + table + " (name TEXT PRIMARY KEY, data BLOB);"
	}
	if _, err := s.db.Exec(schema + "COMMIT"); err != nil {
		return damaged(err)
	}
	return os.MkdirAll(s.shardDir(""), cache.PrivateDir)
}

// erase empties the store in dir, of whichever version. The caller holds the lock.
func erase(dir string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if entry.Name() != lockName {
			err = errors.Join(err, os.RemoveAll(filepath.Join(dir, entry.Name())))
		}
	}
	return err
}

// SQLite's codes for troubles that are the machine's, which rebuilding would not mend.
var machineTroubles = map[int]string{5: "lock", 6: "lock", 7: "read", 13: "write", 14: "open", 778: "write"}

// damaged blames the store for a failure, unless the machine is at fault.
func damaged(cause error) error {
	if failure, ok := errors.AsType[*sqlite.Error](cause); ok && machineTroubles[failure.Code()] != "" {
		return fmt.Errorf("cannot %s the index: %w", machineTroubles[failure.Code()], cause)
	}
	if errors.Is(cause, syscall.EMFILE) || errors.Is(cause, syscall.ENOMEM) {
		return fmt.Errorf("cannot open the index: %w", cause)
	}
	return fmt.Errorf("%w: %w", ErrDamaged, cause)
}

// read returns a record as it is stored.
func (s *store) read(table, name string) (sealed []byte, err error) {
	err = s.db.QueryRow("SELECT data FROM "+table+" WHERE name = ?", name).Scan(&sealed)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, ErrNoRecord
	} else if err != nil {
		return nil, damaged(err)
	}
	return sealed, nil
}

func load[R record](s *store, table, name string) (value R, err error) {
	sealed, err := s.read(table, name)
	if err != nil {
		return value, err
	}
	return decode[R](sealed)
}

func decode[R record](sealed []byte) (value R, err error) {
	data, intact := cache.Unseal(sealed)
	if !intact {
		return value, damaged(errors.New("wrong checksum"))
	}
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&value); err != nil {
		return value, damaged(err)
	}
	return value, nil
}

// loadIfThere is load that gives the zero record for a missing one.
func loadIfThere[R record](s *store, table, name string) (R, error) {
	value, err := load[R](s, table, name)
	if errors.Is(err, ErrNoRecord) {
		err = nil
	}
	return value, err
}

func (s *store) names(table string) ([]string, error) { return s.namesWithin(table, math.MaxInt32) }

// namesWithin lists the records of at most maxBytes.
func (s *store) namesWithin(table string, maxBytes int) ([]string, error) {
	rows, err := s.db.Query("SELECT name FROM "+table+" WHERE length(data) <= ? ORDER BY name", maxBytes)
	if err != nil {
		return nil, damaged(err)
	}
	defer rows.Close()
	var names []string
	for rows.Next() {
		var name string
		if err := rows.Scan(&name); err != nil {
			return nil, damaged(err)
		}
		names = append(names, name)
	}
	if err := rows.Err(); err != nil {
		return nil, damaged(err)
	}
	return names, nil
}

// row is one record to write or, if it has no data, to delete along with those named below it, as NAME/MORE.
type row struct {
	table, name string
	data        []byte
}

func encode[R record](table, name string, value R) row {
	var buffer bytes.Buffer
	if err := gob.NewEncoder(&buffer).Encode(value); err != nil {
		panic(err) // every record type can be encoded, and a buffer cannot fail
	}
	return row{table, name, cache.Seal(buffer.Bytes())}
}

// write applies all of rows or none.
func (s *store) write(rows ...row) error {
	tx, err := s.db.Begin()
	if err != nil {
		return damaged(err)
	}
	defer func() { _ = tx.Rollback() }()
	for _, r := range rows {
		if r.data == nil {
			_, err = tx.Exec("DELETE FROM "+r.table+" WHERE name = ?1 OR name BETWEEN ?1||'/' AND ?1||'0'", r.name)
		} else {
			_, err = tx.Exec("INSERT OR REPLACE INTO "+r.table+" VALUES (?, ?)", r.name, r.data)
		}
		if err != nil {
			return damaged(err)
		}
	}
	if err := tx.Commit(); err != nil {
		return damaged(err)
	}
	return nil
}
