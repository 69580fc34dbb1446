package bolt

import (
	"errors"
	"fmt"

	"go.etcd.io/bbolt"
)

// version is the file's format, which the bucket "meta" holds. Format 1 had links only.
const version = "2"

// The top buckets that belong to other packages. They always exist.
var (
	Classes = []byte("classes")
	LTI     = []byte("lti")
)

var linksBucket, metaBucket, versionKey = []byte("links"), []byte("meta"), []byte("version")

// writeFormat brings an empty file, or one of format 1, to the present format.
func writeFormat(tx *bbolt.Tx) error {
	for _, name := range [][]byte{metaBucket, linksBucket, Classes, LTI} {
		if _, err := tx.CreateBucketIfNotExists(name); err != nil {
			return err
		}
	}
	return tx.Bucket(metaBucket).Put(versionKey, []byte(version))
}

// migrate takes one transaction, so a crash leaves the file in one format or the other.
func (s *Store) migrate() error {
	var found string
	err := s.db.View(func(tx *bbolt.Tx) (err error) {
		found, err = formatOf(tx)
		return err
	})
	if err != nil || found == version {
		return err
	}
	if err := s.db.Update(writeFormat); err != nil {
		return fmt.Errorf("cannot be brought to format %s: %w", version, err)
	}
	return nil
}

// formatOf fails for a format that this release cannot read.
func formatOf(tx *bbolt.Tx) (string, error) {
	foreign := errors.New("is not a store of Gramfold's")
	meta := tx.Bucket(metaBucket)
	if meta == nil {
		return "", foreign
	}
	found := string(meta.Get(versionKey))
	if found != "1" && found != version {
		return "", fmt.Errorf("has format %q, and this release reads format %s: update Gramfold", found, version)
	}
	if tx.Bucket(linksBucket) == nil || found == version && (tx.Bucket(Classes) == nil || tx.Bucket(LTI) == nil) {
		return "", foreign
	}
	return found, nil
}
