package server

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A Feature is something that a host offers, below api/.
type Feature string

// Every host has links. Only the native one has classes.
const (
	Links   Feature = "links"
	Classes Feature = "classes"
)

// Announcement tells the page that its host has the feature. A static host's page
// lacks it, and so makes no request that would fail.
func (f Feature) Announcement() string {
	return fmt.Sprintf(`<meta name="gramfold-%[1]s" content="api/%[1]s">`, string(f))
}

// Announce returns index.html with the announcements of links and of any other features.
func Announce(page []byte, others ...Feature) []byte {
	for _, f := range append([]Feature{Links}, others...) {
		page = bytes.Replace(page, []byte("</head>"), []byte(f.Announcement()+"</head>"), 1)
	}
	return page
}

// mediaTypes does not depend on the machine's tables, which on Windows may call a script plain text.
var mediaTypes = map[string]string{
	".html":  "text/html; charset=utf-8",
	".css":   "text/css; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".svg":   "image/svg+xml",
	".wasm":  "application/wasm",
	".woff2": "font/woff2",
}

// NewSite returns the handler of a built site, which it reads into memory.
// NAME.br and NAME.gz, where they exist, are taken as the compressed forms of NAME.
func NewSite(site fs.FS, features ...Feature) (http.Handler, error) {
	files := assets{}
	err := fs.WalkDir(site, ".", func(name string, entry fs.DirEntry, err error) error {
		if extension := path.Ext(name); err != nil || entry.IsDir() || extension == ".br" || extension == ".gz" {
			return err
		}
		files["/"+name], err = readAsset(site, name, features)
		return err
	})
	return files, err
}

func readAsset(site fs.FS, name string, features []Feature) (*asset, error) {
	data, err := fs.ReadFile(site, name)
	if err != nil {
		return nil, err
	}
	mediaType := cmp.Or(mediaTypes[path.Ext(name)], mime.TypeByExtension(path.Ext(name)), "application/octet-stream")
	// Asking each time for the page and its service worker shows a new release at once.
	caching := "no-cache"
	if strings.HasPrefix(name, "assets/") {
		caching = forever
	}
	if name == "index.html" {
		return newAsset(mediaType, caching, Announce(data, features...)), nil
	}
	file := newAsset(mediaType, caching, data)
	if packed, err := fs.ReadFile(site, name+".br"); err == nil {
		file.brotli = packed
	}
	if packed, err := fs.ReadFile(site, name+".gz"); err == nil {
		file.gzip = func() []byte { return packed }
	}
	return file, nil
}

// assets holds the site's files by their path in a URL.
type assets map[string]*asset

func (files assets) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Path
	if strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	if file := files[name]; file != nil {
		file.ServeHTTP(w, r)
	} else {
		asPage(w, r, Refuse(http.StatusNotFound, "There is nothing at this address."))
	}
}

type asset struct {
	mediaType, caching, digest string
	plain, brotli              []byte
	gzip                       func() []byte // compressed on first use, unless the build has done it
}

func newAsset(mediaType, caching string, data []byte) *asset {
	digest := sha256.Sum256(data)
	return &asset{mediaType, caching, fmt.Sprintf("%x", digest[:12]), data, nil, sync.OnceValue(func() []byte {
		return compress(data)
	})}
}

// compress favours speed, since the first visitor waits for it.
func compress(data []byte) []byte {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, 2) // The level is valid, and a buffer takes any write.
	_, _ = w.Write(data)
	_ = w.Close()
	return packed.Bytes()
}

func (a *asset) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	body, tag := a.plain, a.digest
	if coding, packed := a.packedFor(r); packed != nil && len(packed) < len(body) {
		body, tag = packed, tag+"-"+coding
		header.Set("Content-Encoding", coding)
	}
	header.Set("Content-Type", a.mediaType)
	header.Set("Vary", "Accept-Encoding")
	header.Set("Cache-Control", a.caching)
	header.Set("ETag", `"`+tag+`"`)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

func (a *asset) packedFor(r *http.Request) (coding string, body []byte) {
	switch {
	case a.brotli != nil && accepts(r, "br"):
		return "br", a.brotli
	case accepts(r, "gzip"):
		return "gzip", a.gzip()
	}
	return "", nil
}

func accepts(r *http.Request, coding string) bool {
	for entry := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		if name, parameters, _ := mime.ParseMediaType(entry); name == coding {
			weight, err := strconv.ParseFloat(parameters["q"], 64)
			return err != nil || weight > 0
		}
	}
	return false
}
