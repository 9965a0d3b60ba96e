package cache

import (
	"os"
	"path/filepath"
	"strings"
	"time"
)

const maxAnswers = 64

// Queries remembers answers for one state of one work tree.
// It is only a short cut, so a failure to read or write it is a miss.
type Queries struct {
	Root  string
	State string // changes with every edit, which is what invalidates the answers
}

// Get returns the answer stored for query.
func (q Queries) Get(query string) ([]byte, bool) {
	dir, err := Folder("queries", q.Root)
	if err != nil {
		return nil, false
	}
	sealed, _ := os.ReadFile(filepath.Join(dir, q.name(query)))
	return Unseal(sealed)
}

// Put stores an answer and forgets those of other states.
func (q Queries) Put(query string, answer []byte) {
	dir, err := Folder("queries", q.Root)
	if err != nil {
		return
	}
	state := Key(q.State)
	for age, entry := range NewestFirst(dir) {
		isBeingWritten := strings.HasPrefix(entry.Name(), ".") && time.Since(entry.ModTime()) < time.Minute // by another process
		if !isBeingWritten && (age >= maxAnswers || !strings.HasPrefix(entry.Name(), state)) {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	_ = WriteFile(filepath.Join(dir, q.name(query)), Seal(answer))
}

func (q Queries) name(query string) string { return Key(q.State) + "-" + Key(query) }
