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
	Overview    overviewSize       `json:"picture,omitzero"`
	// HasModes is false in a baseline that recorded no modes, links, submodules or oversized files.
	HasModes     bool         `json:"has_modes"`
	Conversation conversation `json:"conversation,omitzero"`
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

// baseline is the version of each file that one reader has.
type baseline struct {
	record
	exists    bool
	isCorrupt bool   // what was stored could not be used, so the reader starts afresh
	stamp     string // the hash of what was stored, which differs once the baseline has moved

	name  string
	repo  git.Repo
	store cache.Baselines
	now   map[string]version // see present
}

// loadBaseline reads a reader's baseline, which is empty if none is stored. The default reader's name is "".
func loadBaseline(ctx context.Context, repo git.Repo, name string) (*baseline, error) {
	store, err := cache.OpenBaselines(repo.Root)
	if err != nil {
		return nil, err
	}
	b := &baseline{record: record{ProjectRoot: repo.Root, Files: map[string]version{}}, name: name, repo: repo, store: store}
	return b, b.load(ctx)
}

func (b *baseline) load(ctx context.Context) error {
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
		// A baseline that was committed, and came with a clone, belongs to someone else's reader.
		if tracked, _ := git.Run(ctx, b.repo.Root, "ls-files", "--", cache.PrimeFile); tracked != "" {
			return nil
		}
	}
	b.exists, b.isCorrupt = intact, !intact
	if intact {
		b.record, b.stamp = stored, hashOf(data)
	}
	return nil
}

// clear forgets every file, as if the reader were new.
func (b *baseline) clear() {
	b.exists, b.isCorrupt, b.Files = false, false, map[string]version{}
}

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
func (b *baseline) save(files map[string]version, texts map[string]string) error {
	now := time.Now().UTC().Truncate(time.Second)
	next := record{
		Version: formatVersion, CreatedAt: b.CreatedAt, UpdatedAt: now, ProjectRoot: b.repo.Root,
		FileCount: len(files), Files: make(map[string]version, len(files)), Overview: b.Overview, HasModes: true,
		Conversation: b.Conversation,
	}
	if !b.exists {
		next.CreatedAt = now
	}
	var claimed []string
	for name, known := range files {
		known.Quoted = !utf8.ValidString(name)
		if known.Quoted {
			name = strconv.Quote(name)
		}
		next.Files[name] = known
		if known.Snapshot {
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
