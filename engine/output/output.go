// Package output keeps long outputs on disk, and reads parts of them back in constant memory.
//
// Each output is a private folder named by its id: "log" holds the bytes as they came, and "about.json" describes them.
// Secrets are hidden on the way out.
package output

import (
	"bytes"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ctxpan/cache"
	"ctxpan/engine/guard"
)

const (
	formatVersion = 1
	idBytes       = 4
	// Last stands for the id of a project's newest output.
	Last = "last"
)

// Store holds the outputs of all projects, as seen from one.
type Store struct {
	Root     string
	MaxAge   time.Duration
	MaxBytes int64
	Allowed  []string // text that looks like a secret but is not
}

// Output describes a stored output.
type Output struct {
	Version int       `json:"version"`
	ID      string    `json:"id"`
	Root    string    `json:"root"`
	Title   string    `json:"title"` // the command, or what the writer called it; redacted
	Exit    *int      `json:"exit"`  // nil unless a command wrote it, and ended
	Time    time.Time `json:"time"`
	Lines   int       `json:"lines"`
	Bytes   int64     `json:"bytes"`

	dir     string
	allowed []string
}

// Path is where the bytes are.
func (o *Output) Path() string { return filepath.Join(o.dir, "log") }

// lineCounter counts the lines and bytes of an output.
type lineCounter struct {
	*Output
	isInLine bool // the last line has not ended
}

func (t *lineCounter) Write(data []byte) (int, error) {
	if len(data) == 0 {
		return 0, nil
	}
	if t.isInLine {
		t.Lines--
	}
	t.Bytes, t.Lines = t.Bytes+int64(len(data)), t.Lines+bytes.Count(data, []byte{'\n'})
	t.isInLine = data[len(data)-1] != '\n'
	if t.isInLine {
		t.Lines++
	}
	return len(data), nil
}

// Writer stores one output.
type Writer struct {
	lineCounter
	store Store
	file  *os.File
	err   error
}

func folder() (string, error) { return cache.Folder("outputs", fmt.Sprint(formatVersion)) }

// Create starts an output. It can be read while it is written, and also if its writer is killed.
func (s Store) Create(title string) (*Writer, error) {
	base, err := folder()
	if err != nil {
		return nil, err
	}
	id := make([]byte, idBytes)
	_, _ = rand.Read(id) // it never fails
	o := &Output{Version: formatVersion, ID: hex.EncodeToString(id), Root: s.Root, Time: time.Now(), allowed: s.Allowed}
	o.Title, _ = guard.Redact(title, s.Allowed...)
	o.dir = filepath.Join(base, o.ID)
	if err := os.Mkdir(o.dir, cache.PrivateDir); err != nil {
		return nil, err
	}
	if err := o.save(); err != nil {
		return nil, err
	}
	file, err := os.OpenFile(o.Path(), os.O_WRONLY|os.O_CREATE, cache.PrivateFile)
	return &Writer{lineCounter: lineCounter{Output: o}, store: s, file: file}, err
}

// Write never fails, so that a full disk does not kill the command that is writing. Close reports it.
func (w *Writer) Write(data []byte) (int, error) {
	if w.err == nil {
		var stored int
		stored, w.err = w.file.Write(data)
		_, _ = w.lineCounter.Write(data[:stored])
	}
	return len(data), nil
}

// Close finishes the output, and deletes those that have expired.
func (w *Writer) Close() error {
	err := errors.Join(w.err, w.file.Close(), w.save())
	cache.Expire(filepath.Dir(w.dir), w.store.MaxAge, w.store.MaxBytes)
	if err != nil {
		return fmt.Errorf("cannot store the whole output: %w", err)
	}
	return nil
}

func (o *Output) save() error {
	about, err := json.Marshal(o)
	if err != nil {
		return err
	}
	return cache.WriteFile(filepath.Join(o.dir, "about.json"), about)
}

// Put stores a text.
func (s Store) Put(title, content string) (*Output, error) {
	w, err := s.Create(title)
	if err != nil {
		return nil, err
	}
	_, _ = io.WriteString(w, content)
	return w.Output, w.Close()
}

// Open finds an output by its id.
func (s Store) Open(id string) (*Output, error) {
	if id == Last {
		outputs, err := s.List()
		if len(outputs) == 0 {
			return nil, errors.Join(err, errors.New("this project has no stored output"))
		}
		id = outputs[0].ID
	}
	if len(id) != 2*idBytes || strings.Trim(id, "0123456789abcdef") != "" {
		return nil, fmt.Errorf("%q is not the id of an output, such as 3fa9c1d2 or last", id)
	}
	base, err := folder()
	if err != nil {
		return nil, err
	}
	o, found := s.load(filepath.Join(base, id))
	if !found {
		return nil, fmt.Errorf("no output %s: it may have expired", id)
	}
	return o, o.recount()
}

// recount counts the lines of an output that was never closed.
func (o *Output) recount() error {
	file, err := os.Open(o.Path())
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || info.Size() == o.Bytes {
		return err
	}
	o.Lines, o.Bytes = 0, 0
	_, err = io.Copy(&lineCounter{Output: o}, file)
	return err
}

// List returns the project's outputs, newest first.
func (s Store) List() (outputs []*Output, err error) {
	base, err := folder()
	if err != nil {
		return nil, err
	}
	for _, entry := range cache.NewestFirst(base) {
		if o, found := s.load(filepath.Join(base, entry.Name())); found && o.Root == s.Root {
			outputs = append(outputs, o)
		}
	}
	slices.SortStableFunc(outputs, func(a, b *Output) int { return b.Time.Compare(a.Time) })
	return outputs, nil
}

func (s Store) load(dir string) (o *Output, found bool) {
	o = &Output{dir: dir, allowed: s.Allowed}
	about, _ := os.ReadFile(filepath.Join(dir, "about.json"))
	return o, json.Unmarshal(about, o) == nil && o.Version == formatVersion
}
