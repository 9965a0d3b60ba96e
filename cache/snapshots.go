package cache

import (
	"os"
	"path/filepath"
	"strings"
)

// A snapshot is the text of a primed file that git cannot supply, named by the hash of that file.
// A project's baselines share them. Each lists those that it claims, and the unclaimed are removed.

func (b Baselines) snapshotDir() string { return filepath.Join(b.dir, "snapshots-1") }

func (b Baselines) claimPath(name string) string { return filepath.Join(b.dir, "claims-"+Key(name)) }

// At returns the baselines that the project had when it was at another root, for reading their snapshots.
func (b Baselines) At(root string) Baselines {
	return Baselines{root, filepath.Join(filepath.Dir(b.dir), Key(root))}
}

// Snapshot returns the text that was kept for a hash, which is in hex.
func (b Baselines) Snapshot(hash string) (string, bool) {
	sealed, _ := os.ReadFile(filepath.Join(b.snapshotDir(), hash))
	data, intact := Unseal(sealed)
	return string(data), intact
}

// KeepSnapshots stores texts by their hashes, and makes claimed the snapshots of one baseline. The caller holds the lock.
func (b Baselines) KeepSnapshots(name string, claimed []string, texts map[string]string) error {
	if err := os.MkdirAll(b.snapshotDir(), PrivateDir); err != nil {
		return err
	}
	for hash, content := range texts {
		if err := WriteFile(filepath.Join(b.snapshotDir(), hash), Seal([]byte(content))); err != nil {
			return err
		}
	}
	if err := WriteFile(b.claimPath(name), []byte(strings.Join(claimed, "\n"))); err != nil {
		return err
	}
	wanted := map[string]bool{}
	for _, reader := range append(b.Names(), "") {
		claims, _ := os.ReadFile(b.claimPath(reader))
		for hash := range strings.FieldsSeq(string(claims)) {
			wanted[hash] = true
		}
	}
	entries, err := os.ReadDir(b.snapshotDir())
	for _, entry := range entries {
		if !wanted[entry.Name()] {
			_ = os.Remove(filepath.Join(b.snapshotDir(), entry.Name()))
		}
	}
	return err
}

// Abandon removes the baselines and snapshots, if the project's root no longer exists.
func (b Baselines) Abandon() {
	if _, err := os.Lstat(b.root); os.IsNotExist(err) {
		_ = os.RemoveAll(b.dir)
	}
}
