package embed

import (
	"cmp"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"ctxpan/cache"
	"ctxpan/index/text"
)

const (
	// The hub's other clients need this file to take a model from the cache.
	configFile = "config.json"

	sharedDir  = 0o755
	sharedFile = 0o644
)

// remoteFile is what the hub says of a file.
type remoteFile struct {
	name     string
	commit   string
	checksum string // SHA-256, or git's id for a small file
	size     int64
}

// Pull brings a model's newest version into the cache, and returns its folder.
// Find returns that only once it is whole and known to work. Progress is in bytes.
func (h Hub) Pull(ctx context.Context, name string, progress func(done, total int64)) (dir string, err error) {
	if !IsName(name) {
		return "", errors.New("a model's name has the form OWNER/NAME")
	}
	if h.Offline {
		if dir, found := h.Find(name); found {
			return dir, check(dir)
		}
		return "", errors.New("it is not in the hub's cache, and HF_HUB_OFFLINE is set")
	}
	var files []remoteFile
	var done, total int64
	revision := "main"
	for _, fileName := range []string{tokenizerFile, configFile, weightsFile} {
		file, err := h.describe(ctx, name, revision, fileName)
		if err != nil {
			return "", err
		}
		files, revision, total = append(files, file), file.commit, total+file.size
	}
	dir = filepath.Join(h.repository(name), "snapshots", revision)
	for _, file := range files {
		err := h.obtain(ctx, name, file, func(received int64) { progress(done+received, total) })
		if err != nil {
			return "", fmt.Errorf("%s: %w", file.name, err)
		}
		if file.name == configFile {
			if err := checkKind(dir); err != nil {
				return "", err
			}
		}
		done += file.size
		progress(done, total)
	}
	if err := check(dir); err != nil {
		return "", err
	}
	ref := filepath.Join(h.repository(name), "refs", "main")
	if err := os.MkdirAll(filepath.Dir(ref), sharedDir); err != nil {
		return "", err
	}
	if err := cache.WriteFile(ref, []byte(revision)); err != nil {
		return "", err
	}
	return dir, os.Chmod(ref, sharedFile)
}

// checkKind spares the user the weights of a transformer, which may be gigabytes.
func checkKind(dir string) error {
	config, err := os.ReadFile(filepath.Join(dir, configFile))
	if kind := gjson.GetBytes(config, "model_type").Str; kind != "" && kind != "model2vec" {
		return fmt.Errorf("it is a %q model, and not a Model2Vec one: serve it with Ollama or llama.cpp, and set embeddings_url", text.Clip(kind, 40))
	}
	return err
}

// check opens a model, which also compiles it ahead of the first search.
func check(dir string) error {
	model, err := Open(dir)
	if err == nil {
		model.Close()
	}
	return err
}

func (h Hub) address(name, revision, file string) string {
	return h.Endpoint + "/" + name + "/resolve/" + revision + "/" + file
}

// describe reads the hub's own headers, which the store that it redirects to for large files does not repeat.
func (h Hub) describe(ctx context.Context, name, revision, fileName string) (remoteFile, error) {
	response, err := h.send(ctx, http.MethodHead, h.address(name, revision, fileName), 0)
	if err != nil {
		return remoteFile{}, err
	}
	defer response.Body.Close()
	header := metadataOf(response)
	switch status := response.StatusCode; {
	case status == http.StatusNotFound && header.Get("X-Error-Code") == "EntryNotFound":
		return remoteFile{}, fmt.Errorf("it has no %s, so it is not a Model2Vec model", fileName)
	case status == http.StatusUnauthorized || status == http.StatusForbidden || status == http.StatusNotFound:
		return remoteFile{}, fmt.Errorf("the hub answers %s: check the name, and HF_TOKEN if the model is private", response.Status)
	case status >= http.StatusBadRequest:
		return remoteFile{}, fmt.Errorf("the hub answers %s", response.Status)
	}
	file := remoteFile{name: fileName, commit: header.Get("X-Repo-Commit")}
	file.checksum = strings.Trim(strings.TrimPrefix(cmp.Or(header.Get("X-Linked-Etag"), header.Get("Etag")), "W/"), `"`)
	file.size, err = strconv.ParseInt(cmp.Or(header.Get("X-Linked-Size"), header.Get("Content-Length")), 10, 64)
	if err != nil || file.size <= 0 || !hashPattern().MatchString(file.commit) || !hashPattern().MatchString(file.checksum) {
		return file, fmt.Errorf("the hub gives no commit, size and checksum for %s: check HF_ENDPOINT", fileName)
	}
	return file, nil
}

// metadataOf returns a reply's headers, with what the redirects that led to it said of the file. The earliest counts.
func metadataOf(response *http.Response) http.Header {
	header := response.Header.Clone()
	for earlier := response.Request.Response; earlier != nil; earlier = earlier.Request.Response {
		if earlier.Header.Get("X-Linked-Etag") == "" {
			continue
		}
		for _, name := range []string{"X-Linked-Etag", "X-Linked-Size", "X-Repo-Commit"} {
			header.Set(name, cmp.Or(earlier.Header.Get(name), header.Get(name)))
		}
	}
	return header
}

// obtain puts a file in its snapshot, and downloads it unless the cache has an intact copy.
func (h Hub) obtain(ctx context.Context, name string, file remoteFile, progress func(received int64)) error {
	repository := h.repository(name)
	link, blob := filepath.Join(repository, "snapshots", file.commit, file.name), filepath.Join(repository, "blobs", file.checksum)
	lock := filepath.Join(h.Cache, ".locks", filepath.Base(repository), file.checksum+".lock")
	for _, path := range []string{link, blob, lock} {
		if err := os.MkdirAll(filepath.Dir(path), sharedDir); err != nil {
			return err
		}
	}
	unlock, err := cache.Lock(ctx, lock)
	if err != nil {
		return err
	}
	defer unlock()
	if file.isAt(link) {
		return nil
	}
	if !file.isAt(blob) {
		if err := h.download(ctx, h.address(name, file.commit, file.name), file, blob, progress); err != nil {
			return err
		}
	}
	_ = os.Remove(link) // if it stays, the rename replaces it
	if os.Symlink(filepath.Join("..", "..", "blobs", file.checksum), link) != nil {
		return cache.Rename(blob, link) // as on Windows without the right to make links
	}
	return nil
}

func (f remoteFile) isAt(path string) bool {
	content, err := os.Open(path)
	if err != nil {
		return false
	}
	defer content.Close()
	hasher := sha256.New()
	if len(f.checksum) == 2*sha1.Size {
		hasher = sha1.New()
		_, _ = fmt.Fprintf(hasher, "blob %d\x00", f.size)
	}
	_, err = io.Copy(hasher, content)
	return err == nil && hex.EncodeToString(hasher.Sum(nil)) == f.checksum
}

// download carries on from whatever an interrupted one has left.
func (h Hub) download(ctx context.Context, address string, file remoteFile, blob string, progress func(received int64)) error {
	draftPath := blob + ".incomplete"
	draft, err := os.OpenFile(draftPath, os.O_WRONLY|os.O_CREATE, sharedFile)
	if err != nil {
		return err
	}
	if err := errors.Join(h.fetch(ctx, address, file.size, draft, progress), draft.Close()); err != nil {
		return err
	}
	if !file.isAt(draftPath) {
		return cmp.Or(os.Remove(draftPath), errors.New("the download does not match its checksum"))
	}
	return cache.Rename(draftPath, blob)
}

func (h Hub) fetch(ctx context.Context, address string, size int64, draft *os.File, progress func(received int64)) error {
	received, err := draft.Seek(0, io.SeekEnd)
	if err != nil || received >= size {
		return err
	}
	response, err := h.send(ctx, http.MethodGet, address, received)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusPartialContent:
	case http.StatusOK:
		received, err = draft.Seek(0, io.SeekStart)
		if err != nil {
			return err
		}
	default:
		return fmt.Errorf("the hub answers %s", response.Status)
	}
	for received < size {
		count, err := io.CopyN(draft, response.Body, min(size-received, 64<<10))
		received += count
		if err != nil {
			return fmt.Errorf("the download stopped, pull again to resume it: %w", err)
		}
		progress(received)
	}
	return nil
}
