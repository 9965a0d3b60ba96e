package embed

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ctxpan/cache"
	"ctxpan/index/text"
)

// Hub is the Hugging Face hub, and the cache that all its clients share:
//
//	models--OWNER--NAME/refs/main               a commit
//	models--OWNER--NAME/snapshots/COMMIT/FILE   a link to a blob
//	models--OWNER--NAME/blobs/CHECKSUM
type Hub struct {
	Endpoint string
	Cache    string
	Offline  bool
	home     string
}

// UserHub reads the variables that the hub's own clients do.
func UserHub() Hub {
	home := cache.ExpandHome(cmp.Or(os.Getenv("HF_HOME"), cmp.Or(os.Getenv("XDG_CACHE_HOME"), "~/.cache")+"/huggingface"))
	return Hub{
		Endpoint: strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/"),
		Cache:    cache.ExpandHome(cmp.Or(os.Getenv("HF_HUB_CACHE"), os.Getenv("HUGGINGFACE_HUB_CACHE"), filepath.Join(home, "hub"))),
		Offline:  isOn("HF_HUB_OFFLINE"),
		home:     home,
	}
}

func isOn(variable string) bool {
	return slices.Contains([]string{"1", "on", "yes", "true"}, strings.ToLower(os.Getenv(variable)))
}

var (
	namePattern = text.Pattern(`^\w[\w.-]*/\w[\w.-]*$`)
	hashPattern = text.Pattern(`^[0-9a-f]{40}([0-9a-f]{24})?$`)
)

// IsName reports whether name has the form OWNER/NAME.
func IsName(name string) bool { return namePattern().MatchString(name) }

func (h Hub) repository(name string) string {
	return filepath.Join(h.Cache, "models--"+strings.ReplaceAll(name, "/", "--"))
}

// Find returns the folder of a model that is whole in the cache.
func (h Hub) Find(name string) (dir string, found bool) {
	commit, err := os.ReadFile(filepath.Join(h.repository(name), "refs", "main"))
	if err != nil {
		return "", false
	}
	dir = filepath.Join(h.repository(name), "snapshots", strings.TrimSpace(string(commit)))
	_, err = Stamp(dir)
	return dir, err == nil
}

// Stamp changes when the files of the model in dir do. It reads none of them.
func Stamp(dir string) (string, error) {
	stamp := dir
	for _, name := range []string{tokenizerFile, weightsFile} {
		info, err := os.Stat(filepath.Join(dir, name))
		if err != nil || !info.Mode().IsRegular() {
			return "", fmt.Errorf("%s is missing", name)
		}
		stamp += fmt.Sprintln("", info.Size(), info.ModTime().UnixNano())
	}
	return stamp, nil
}
