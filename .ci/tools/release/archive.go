package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Every entry has this date, so that the same commit gives the same archive.
var entryTime = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// pack puts files beside the program in folder, and archives the folder.
func pack(folder string, files []file, t target) error {
	program, err := os.ReadFile(filepath.Join(folder, t.program()))
	if err != nil {
		return err
	}
	entries := []file{{path.Join(filepath.Base(folder), t.program()), program}}
	for _, f := range files {
		if err := write(filepath.Join(folder, f.name), f.data); err != nil {
			return err
		}
		entries = append(entries, file{path.Join(filepath.Base(folder), filepath.ToSlash(f.name)), f.data})
	}
	slices.SortFunc(entries, func(a, b file) int { return strings.Compare(a.name, b.name) })
	compress := writeTar
	if t.extension() == ".zip" {
		compress = writeZip
	}
	var archive bytes.Buffer
	if err := compress(&archive, entries); err != nil {
		return err
	}
	return write(folder+t.extension(), archive.Bytes())
}

func writeTar(to io.Writer, entries []file) error {
	compressed := gzip.NewWriter(to)
	archive := tar.NewWriter(compressed)
	for _, entry := range entries {
		header := tar.Header{Name: entry.name, Size: int64(len(entry.data)), Mode: 0o644, ModTime: entryTime}
		if path.Base(entry.name) == "ctxpan" {
			header.Mode = 0o755
		}
		if err := archive.WriteHeader(&header); err != nil {
			return err
		}
		if _, err := archive.Write(entry.data); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

func writeZip(to io.Writer, entries []file) error {
	archive := zip.NewWriter(to)
	for _, entry := range entries {
		content, err := archive.CreateHeader(&zip.FileHeader{Name: entry.name, Method: zip.Deflate, Modified: entryTime})
		if err != nil {
			return err
		}
		if _, err := content.Write(entry.data); err != nil {
			return err
		}
	}
	return archive.Close()
}

func write(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o644)
}
