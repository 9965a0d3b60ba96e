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

var credentials = text.Pattern(`://[^\s/]*@`)

// Clone is a remote repository in the cache.
type Clone struct {
	Root string
	Path string // the file or folder that a browser's URL showed, as the URL has it
}

// Mirror clones a repository into the cache, or brings that clone up to date; see parseLink. Each branch or tag has its own.
// If only the update fails, it returns the clone as well as the error. Credentials in the URL are used, but not stored.
func Mirror(ctx context.Context, url string) (Clone, error) {
	l, err := parseLink(url)
	if err != nil {
		return Clone{}, err
	}
	cache.RemoveClonesWithCredentials()
	r := remote{given: l.url, public: cache.WithoutCredentials(l.url)}
	r.dir, err = cache.Folder(cache.ClonesArea, r.public)
	if err != nil {
		return Clone{}, err
	}
	unlock, err := cache.Lock(ctx, filepath.Join(r.dir, "lock"))
	if err != nil {
		return Clone{}, err
	}
	defer unlock()
	ref, path := cmp.Or(l.ref, "HEAD"), ""
	if l.parts != nil {
		ref, path, err = r.resolve(ctx, l)
		if err != nil {
			return Clone{}, err
		}
	}
	root, err := r.update(ctx, ref)
	return Clone{root, path}, err
}

// remote is a URL as the user gave it and without its credentials, and the folder of its clones.
type remote struct{ given, public, dir string }

// resolve tells a link's branch from its path. If the remote cannot be asked, the earlier clones decide.
func (r remote) resolve(ctx context.Context, l link) (ref, path string, err error) {
	refs, err := r.run(ctx, r.dir, "ls-remote", "--heads", "--tags", "--", r.public)
	ref, path, found := l.split(func(ref string) bool {
		return strings.Contains(refs, "\t"+ref+"\n") || err != nil && r.hasClone(ref)
	})
	if !found {
		return "", "", cmp.Or(err, fmt.Errorf("%s has no branch or tag %q; a commit needs its full id", r.public, ref))
	}
	return ref, path, nil
}

func (r remote) rootOf(ref string) string {
	folder := "clone"
	if ref != "HEAD" {
		folder += "-" + cache.Key(ref)
	}
	name := strings.TrimSuffix(filepath.Base(strings.TrimRight(r.public, "/")), ".git")
	return filepath.Join(r.dir, folder, cmp.Or(strings.TrimLeft(name, "."), "repository"))
}

func (r remote) hasClone(ref string) bool {
	_, err := os.Stat(filepath.Join(r.rootOf(ref), ".git"))
	return err == nil
}

// update returns the root of a current clone of ref, or of an earlier one with the error that keeps it from being current.
func (r remote) update(ctx context.Context, ref string) (root string, err error) {
	root = r.rootOf(ref)
	if r.hasClone(ref) {
		if err := r.download(ctx, root, "fetch", ref); err != nil {
			return root, err
		}
		if err := checkOutFetched(ctx, root); err == nil {
			return root, nil
		}
	}
	// A clone gets its name only once it is whole.
	draft := filepath.Join(r.dir, "draft")
	if err := errors.Join(os.RemoveAll(draft), os.RemoveAll(root), os.MkdirAll(filepath.Dir(root), cache.PrivateDir)); err != nil {
		return "", err
	}
	if err := r.download(ctx, r.dir, "clone", draft); err != nil {
		return "", err
	}
	if ref != "HEAD" { // the default branch stays as origin's, for a review to compare with
		if err := r.download(ctx, draft, "fetch", ref); err != nil {
			return "", err
		}
		if _, err := Run(ctx, draft, "checkout", "--quiet", "--detach", "FETCH_HEAD"); err != nil {
			return "", err
		}
	}
	return root, cache.Rename(draft, root)
}

func checkOutFetched(ctx context.Context, root string) error {
	_, err := Run(ctx, root, "reset", "--quiet", "--hard", "FETCH_HEAD")
	return err
}

// download clones or fetches.
func (r remote) download(ctx context.Context, dir, command, target string) error {
	_, err := r.run(ctx, dir, command, "--quiet", "--no-tags", cloneDepth, "--", r.public, target)
	return err
}

// run tells git the public URL, which it stores, and to connect to the given one in its place.
func (r remote) run(ctx context.Context, dir string, args ...string) (string, error) {
	if r.given == r.public {
		return Run(ctx, dir, args...)
	}
	// An equals sign would end the name of the setting.
	rewrite := "url." + strings.ReplaceAll(r.given, "=", "%3D") + ".insteadOf=" + r.public
	out, err := Run(ctx, dir, append([]string{"-c", rewrite}, args...)...)
	if err == nil || ctx.Err() != nil {
		return out, err
	}
	return "", errors.New(credentials().ReplaceAllString(err.Error(), "://")) // git repeats a user name, which may be a token
}
