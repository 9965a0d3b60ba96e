package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"ctxpan/cache"
	"ctxpan/index/text"
)

// Enough history to rank by, without the wait for all of it.
const cloneDepth = "--depth=2000"

var (
	shorthand   = text.Pattern(`^\w[\w-]*/[\w.-]+$`)
	credentials = text.Pattern(`://[^\s/]*@`)
	address     = text.Pattern(`^(?:(?:https?|ssh|git|file)://.|\w[\w.-]*@\w[\w.-]*:[^-])`)
)

// Mirror clones a URL, or GitHub's "owner/name", into the cache, or brings that clone up to date, and returns its root.
// If only the update fails, it returns the root as well as the error. Credentials in the URL are used, but not stored.
func Mirror(ctx context.Context, url string) (root string, err error) {
	if strings.HasPrefix(url, "http") {
		url, _, _ = strings.Cut(url, "?") // git cannot use a query, and it may hold a token
	}
	if shorthand().MatchString(url) {
		url = "https://github.com/" + url
	} else if !address().MatchString(url) {
		shown := url[strings.LastIndexByte(url, '@')+1:] // without any password
		return "", fmt.Errorf("%q is neither a git URL nor owner/name; for a local folder use -C", shown)
	}
	cache.RemoveClonesWithCredentials()
	r := remote{url, cache.WithoutCredentials(url)}
	dir, err := cache.Folder(cache.ClonesArea, r.public)
	if err != nil {
		return "", err
	}
	unlock, err := cache.Lock(ctx, filepath.Join(dir, "lock"))
	if err != nil {
		return "", err
	}
	defer unlock()
	name := strings.TrimSuffix(filepath.Base(strings.TrimRight(r.public, "/")), ".git")
	root = filepath.Join(dir, "clone", cmp.Or(strings.TrimLeft(name, "."), "repository"))
	if _, err := os.Stat(filepath.Join(root, ".git")); err == nil {
		if err := r.run(ctx, root, "fetch", "HEAD"); err != nil {
			return root, err
		}
		if _, err := Run(ctx, root, "reset", "--quiet", "--hard", "FETCH_HEAD"); err == nil {
			return root, nil
		}
	}
	// A clone gets its name only once it is whole.
	draft := filepath.Join(dir, "draft")
	if err := errors.Join(os.RemoveAll(draft), os.RemoveAll(root), os.MkdirAll(filepath.Dir(root), cache.PrivateDir)); err != nil {
		return "", err
	}
	if err := r.run(ctx, dir, "clone", draft); err != nil {
		return "", err
	}
	return root, os.Rename(draft, root)
}

// remote is a URL as the user gave it, and without its credentials.
type remote struct{ given, public string }

// run clones or fetches. Git is told the public URL, which it stores, and to connect to the given one in its place.
func (r remote) run(ctx context.Context, dir, command, target string) error {
	args := []string{command, "--quiet", "--no-tags", cloneDepth, "--", r.public, target}
	if r.given == r.public {
		_, err := Run(ctx, dir, args...)
		return err
	}
	// An equals sign would end the name of the setting.
	rewrite := "url." + strings.ReplaceAll(r.given, "=", "%3D") + ".insteadOf=" + r.public
	_, err := Run(ctx, dir, append([]string{"-c", rewrite}, args...)...)
	if err == nil || ctx.Err() != nil {
		return err
	}
	return errors.New(credentials().ReplaceAllString(err.Error(), "://")) // git repeats a user name, which may be a token
}
