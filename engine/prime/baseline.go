// Package prime works out what a reader of a project has not yet been told, and remembers what they have.
package prime

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/zeebo/blake3"

	"ctxpan/cache"
	"ctxpan/index/git"
	"ctxpan/index/text"
)

const (
	formatVersion = "1.0"
	hashPrefix    = "blake3:"
	hashDigits    = 64
)

// record is a baseline as it is stored. It holds no file's content.
type record struct {
	Version     string             `json:"version"`
	CreatedAt   time.Time          `json:"created_at"`
	UpdatedAt   time.Time          `json:"updated_at"`
	ProjectRoot string             `json:"project_root"`
	FileCount   int                `json:"file_count"`
	Files       map[string]version `json:"files"`
	Picture     Measure            `json:"picture,omitzero"`
	// HasModes is false in a baseline that recorded no modes, links, submodules or oversized files.
	HasModes bool `json:"has_modes"`
}

// Measure is the size of the project's picture under some options.
type Measure struct {
	Options string `json:"options"`
	Tokens  int    `json:"tokens"`
}

// inHex writes one of the index's hashes as a baseline stores it.
func inHex(hash string) string { return hashPrefix + hex.EncodeToString([]byte(hash)) }

func hashOf(data []byte) string {
	sum := blake3.Sum256(data)
	return inHex(string(sum[:]))
}

func (v version) digits() string { return strings.TrimPrefix(v.Hash, hashPrefix) }

func (v version) isValid() bool {
	_, err := hex.DecodeString(v.digits() + v.Blob + v.Submodule)
	return err == nil && len(v.Hash) == len(hashPrefix)+hashDigits && strings.HasPrefix(v.Hash, hashPrefix)
}

// Baseline is what one reader has been told.
type Baseline struct {
	Exists  bool
	Corrupt bool // what was stored could not be used, so the reader starts afresh

	record
	name  string
	stamp string // the hash of what was stored
	repo  git.Repo
	store cache.Baselines
	now   map[string]version // see present
}

// Open returns an empty baseline for a reader. The default reader's name is empty.
func Open(repo git.Repo, name string) (*Baseline, error) {
	store, err := cache.OpenBaselines(repo.Root)
	return &Baseline{record: record{ProjectRoot: repo.Root, Files: map[string]version{}}, name: name, repo: repo, store: store}, err
}

// Load reads what was stored of the baseline, if anything.
func (b *Baseline) Load(ctx context.Context) error {
	unlock, err := b.store.Lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	data, err := b.store.Read(b.name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil && !errors.Is(err, cache.ErrNotAFile) {
		return fmt.Errorf("cannot read the baseline: %w", err)
	}
	stored, intact := parse(data)
	if intact && b.name == "" && stored.ProjectRoot != b.repo.Root {
		// One that came with a clone says what someone else was told.
		if tracked, _ := git.Run(ctx, b.repo.Root, "ls-files", "--", cache.PrimeFile); tracked != "" {
			return nil
		}
	}
	if b.Exists, b.Corrupt = intact, !intact; intact {
		b.record, b.stamp = stored, hashOf(data)
	}
	return nil
}

// Clear forgets every file, as if the reader were new.
func (b *Baseline) Clear() {
	b.Exists, b.Corrupt, b.Files = false, false, map[string]version{}
}

// Stamp differs once the baseline has moved.
func (b *Baseline) Stamp() string { return b.stamp }

func parse(data []byte) (stored record, intact bool) {
	content, _, _ := text.Decode(data)
	if json.Unmarshal([]byte(content), &stored) != nil || stored.Version != formatVersion || stored.Files == nil || stored.FileCount != len(stored.Files) {
		return stored, false
	}
	files := make(map[string]version, len(stored.Files))
	for name, known := range stored.Files {
		if known.Quoted {
			name, _ = strconv.Unquote(name)
		}
		if !known.isValid() || !filepath.IsLocal(name) {
			return stored, false
		}
		files[name] = known
	}
	stored.Files = files
	return stored, true
}

// save stores the baseline with the texts that it newly needs. The caller holds the lock.
func (b *Baseline) save(files map[string]version, texts map[string]string) error {
	now := time.Now().UTC().Truncate(time.Second)
	next := record{formatVersion, b.CreatedAt, now, b.repo.Root, len(files), make(map[string]version, len(files)), b.Picture, true}
	if !b.Exists {
		next.CreatedAt = now
	}
	var claimed []string
	for name, known := range files {
		if known.Quoted = !utf8.ValidString(name); known.Quoted {
			name = strconv.Quote(name)
		}
		if next.Files[name] = known; known.Snapshot {
			claimed = append(claimed, known.digits())
		}
	}
	data, err := json.MarshalIndent(next, "", "  ")
	if err == nil && b.name == "" {
		err = hideFromGit(b.repo)
	}
	if err == nil {
		err = b.store.Write(b.name, append(data, '\n'))
	}
	if err == nil {
		err = b.store.KeepSnapshots(b.name, claimed, texts)
	}
	return err
}

// hideFromGit ignores the default baseline in a file that is never committed.
func hideFromGit(repo git.Repo) error {
	if repo.CommonDir == "" {
		return nil
	}
	name := filepath.Join(repo.CommonDir, "info", "exclude")
	rules, _ := os.ReadFile(name)
	if slices.Contains(strings.Fields(string(rules)), "/"+cache.PrimeFile) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString("\n/" + cache.PrimeFile + "\n")
	return errors.Join(err, file.Close())
}
