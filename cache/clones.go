package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// ClonesArea holds a folder for each remote repository.
const ClonesArea = "remotes"

// WithoutCredentials returns a git URL without its user name and password, either of which may be a token.
// SSH keeps its user name, which is no secret and says whose repository it is.
func WithoutCredentials(url string) string {
	scheme, rest, hasScheme := strings.Cut(url, "://")
	if !hasScheme {
		return url
	}
	hostEnd := strings.IndexByte(rest+"/", '/')
	if at := strings.LastIndexByte(rest[:hostEnd], '@'); at >= 0 {
		user, _, _ := strings.Cut(rest[:at], ":")
		rest = rest[at+1:]
		if scheme == "ssh" {
			rest = user + "@" + rest
		}
	}
	return scheme + "://" + rest
}

// RemoveClonesWithCredentials deletes the clones whose settings hold a URL with credentials, as those of ffbb4ad did.
func RemoveClonesWithCredentials() {
	base, err := Dir()
	if err != nil {
		return
	}
	area := filepath.Join(base, ClonesArea)
	whole, _ := fs.Glob(os.DirFS(area), "*/clone/*/.git/config")
	unfinished, _ := fs.Glob(os.DirFS(area), "*/draft/.git/config")
	for _, name := range append(whole, unfinished...) {
		settings, _ := os.ReadFile(filepath.Join(area, name))
		for word := range strings.FieldsSeq(string(settings)) {
			if url := strings.Trim(word, `"`); WithoutCredentials(url) != url {
				key, _, _ := strings.Cut(name, "/")
				_ = os.RemoveAll(filepath.Join(area, key)) // what stays is tried again next time
			}
		}
	}
}
