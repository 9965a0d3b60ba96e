package git

import (
	"io/fs"
	"net/http"
	"net/http/cgi"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"ctxpan/cache"
)

const token = "plum=orchard"

// privateRemote serves a repository to those who have the token, and returns its URL with an empty place for credentials.
func privateRemote(t *testing.T) (url func(credentials string) string) {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("CTXPAN_CACHE_DIR", t.TempDir())
	served := t.TempDir()
	for _, args := range []string{"init -q shop", "-C shop -c user.name=T -c user.email=t@example.com commit -qm one --allow-empty"} {
		if _, err := Run(t.Context(), served, strings.Fields(args)...); err != nil {
			t.Fatal(err)
		}
	}
	program, _ := exec.LookPath("git")
	backend := &cgi.Handler{Path: program, Args: []string{"http-backend"}, Env: []string{"GIT_PROJECT_ROOT=" + served, "GIT_HTTP_EXPORT_ALL=1"}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, password, _ := r.BasicAuth(); password != token {
			w.Header().Set("WWW-Authenticate", `Basic realm="shop"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		backend.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return func(credentials string) string {
		return strings.Replace(server.URL, "//", "//"+credentials, 1) + "/shop"
	}
}

func filesWithToken() (names []string) {
	dir, _ := cache.Dir()
	_ = filepath.WalkDir(dir, func(name string, _ fs.DirEntry, _ error) error {
		if data, _ := os.ReadFile(name); strings.Contains(string(data), "orchard") {
			names = append(names, name)
		}
		return nil
	})
	return names
}

func TestCredentialsAreUsedButNotKept(t *testing.T) {
	url := privateRemote(t)
	for _, wrong := range []string{url("wrong-orchard@"), url("me:wrong-orchard@"), url("") + "?token=orchard", "me:orchard@nowhere/shop"} {
		if _, err := Mirror(t.Context(), wrong); err == nil || strings.Contains(err.Error(), "orchard") {
			t.Errorf("%s gave %v", wrong, err)
		}
	}
	cloned, err := Mirror(t.Context(), url("me:"+token+"@"))
	if err != nil {
		t.Fatal(err)
	}
	if updated, err := Mirror(t.Context(), url("you:"+token+"@")); err != nil || updated != cloned {
		t.Errorf("the update gave %s, %v; want %s", updated, err, cloned)
	}
	if names := filesWithToken(); names != nil {
		t.Errorf("the token is in %q", names)
	}
}

func TestClonesThatHoldCredentialsAreRemoved(t *testing.T) {
	url := privateRemote(t)("me:" + token + "@")
	clean, err := Mirror(t.Context(), url)
	if err != nil {
		t.Fatal(err)
	}
	dir, _ := cache.Folder(cache.ClonesArea, url)
	if _, err := Run(t.Context(), dir, "clone", "-q", url, "clone/shop"); err != nil || filesWithToken() == nil {
		t.Fatal("no clone with a token was made:", err)
	}
	cache.PruneDaily()
	if _, err := os.Stat(clean.Root); err != nil || filesWithToken() != nil {
		t.Errorf("the token is in %q, and the clean clone gave %v", filesWithToken(), err)
	}
}
