package lti

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"time"

	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/web/server/bolt"
)

// A table is a bucket of records within [bolt.LTI]. Its first write makes it.
type table[T any] string

const (
	signingKeys table[[]byte]     = "keys"        // under signingKeyName
	platforms   table[Platform]   = "platforms"   // by id
	invitations table[Invitation] = "invitations" // by the key's hash
	choosers    table[chooser]    = "choosers"    // by the key's hash
	replies     table[reply]      = "replies"     // by the key's hash
	sets        table[linkedSet]  = "sets"        // by the custom value
	links       table[string]     = "links"       // a class, by resource link and custom value
	bindings    table[binding]    = "bindings"    // by class
	results     table[result]     = "results"     // by class and student
	jobs        table[job]        = "jobs"        // by class and student
)

func (t table[T]) bucket(tx *bbolt.Tx) *bbolt.Bucket {
	return tx.Bucket(bolt.LTI).Bucket([]byte(t))
}

func (t table[T]) get(tx *bbolt.Tx, key string) (T, bool, error) {
	return bolt.Get[T](t.bucket(tx), key)
}

// read is get in a transaction of its own.
func (t table[T]) read(store *bolt.Store, key string) (record T, found bool, err error) {
	err = store.View(func(tx *bbolt.Tx) error {
		record, found, err = t.get(tx, key)
		return err
	})
	return record, found, err
}

func (t table[T]) put(tx *bbolt.Tx, key string, record T) error {
	bucket, err := tx.Bucket(bolt.LTI).CreateBucketIfNotExists([]byte(t))
	if err != nil {
		return err
	}
	return bolt.Put(bucket, key, record)
}

func (t table[T]) delete(tx *bbolt.Tx, key string) error {
	if bucket := t.bucket(tx); bucket != nil {
		return bucket.Delete([]byte(key))
	}
	return nil
}

// each visits the records whose keys have a prefix, in order. The visitor may change the table.
func (t table[T]) each(tx *bbolt.Tx, prefix string, visit func(key string, record T) error) error {
	bucket := t.bucket(tx)
	if bucket == nil {
		return nil
	}
	var keys []string
	cursor, start := bucket.Cursor(), []byte(prefix)
	for key, _ := cursor.Seek(start); key != nil && bytes.HasPrefix(key, start); key, _ = cursor.Next() {
		keys = append(keys, string(key))
	}
	for _, key := range keys {
		record, found, err := t.get(tx, key)
		if found {
			err = visit(key, record)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// clear deletes the records whose keys have a prefix.
func (t table[T]) clear(tx *bbolt.Tx, prefix string) error {
	return t.each(tx, prefix, func(key string, _ T) error { return t.delete(tx, key) })
}

// An Expiry is part of a record that lasts only so long.
type Expiry struct{ Expires time.Time }

func (e Expiry) expired(now time.Time) bool { return !now.Before(e.Expires) }

// putExpiring also drops the table's expired records, so that it stays small.
func putExpiring[T interface{ expired(time.Time) bool }](
	tx *bbolt.Tx, t table[T], key string, record T, now time.Time,
) error {
	err := t.each(tx, "", func(key string, old T) error {
		if old.expired(now) {
			return t.delete(tx, key)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return t.put(tx, key, record)
}

// digest makes one key of a platform's ids, which may be long and hold any character.
func digest(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return hex.EncodeToString(sum[:16])
}
