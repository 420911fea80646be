package engine

import (
	"github.com/errand-chat/errand/engine/chat"
	"github.com/errand-chat/errand/engine/internal/operator"
	"github.com/errand-chat/errand/store"
)

// This file gives the names of packages chat and store, which the engine's own packages
// share, so that a program needs only this one. Their documentation is in those packages.

// The data of a conversation.
type (
	CallKind      = chat.CallKind
	CallState     = chat.CallState
	Outcome       = chat.Outcome
	Call          = chat.Call
	LateResult    = chat.LateResult
	QuestionInput = chat.QuestionInput
	Detail        = chat.Detail
	Fault         = chat.Fault
	Send          = chat.Send
	Retry         = chat.Retry
	Approval      = chat.Approval
	Claim         = chat.Claim
	NextClaim     = chat.NextClaim
	Release       = chat.Release
	Result        = chat.Result
	Page          = chat.Page
	Locale        = chat.Locale
	PageTool      = chat.PageTool
	Place         = chat.Place
	Visit         = chat.Visit
	Arrival       = chat.Arrival
	Danger        = chat.Danger
	Display       = chat.Display
	ApproveAll    = chat.ApproveAll
	CallApproval  = chat.CallApproval
	Undo          = chat.Undo
	Status        = chat.Status
	EventType     = chat.EventType
	Event         = chat.Event
	Note          = chat.Note
	Feedback      = chat.Feedback
	Rating        = chat.Rating
	Recap         = chat.Recap
	RecapList     = chat.RecapList
	File          = chat.File
	FileRef       = chat.FileRef
	FileKind      = chat.FileKind
	UnreadFile    = chat.UnreadFile
	UnreadReason  = chat.UnreadReason
	Capabilities  = chat.Capabilities
	Request       = chat.Request
	ToolInfo      = chat.ToolInfo
	Role          = chat.Role
	Message       = chat.Message
	PartType      = chat.PartType
	Part          = chat.Part
	Delta         = chat.Delta
	Wait          = chat.Wait
	WaitReason    = chat.WaitReason
	Reply         = chat.Reply
	Usage         = chat.Usage
	ModelUse      = chat.ModelUse
	Prices        = chat.Prices
	Key           = chat.Key
	Thread        = chat.Thread
	Update        = chat.Update
	Draft         = chat.Draft
	InputDelta    = chat.InputDelta
	InputUpdate   = chat.InputUpdate
	DraftCall     = chat.DraftCall
)

// What the engine needs of a store.
type (
	Store        = store.Store
	WriteChecker = store.WriteChecker
	Restorable   = store.Restorable
	Cluster      = store.Cluster
	Head         = store.Head
	Record       = store.Record
	Blob         = store.Blob
	Commit       = store.Commit
	Listing      = store.Listing
	Orphan       = store.Orphan
)

// A DamageError names a thread that is not whole, for an operator.
type DamageError = operator.DamageError

// The values of the types above.
const (
	CallKindClient     = chat.CallKindClient
	CallKindServer     = chat.CallKindServer
	CallKindQuestion   = chat.CallKindQuestion
	CallKindDelegation = chat.CallKindDelegation
	CallKindUndo       = chat.CallKindUndo

	DisplayLine   = chat.DisplayLine
	DisplayCard   = chat.DisplayCard
	DisplayHidden = chat.DisplayHidden

	CallStateAwaitingApproval = chat.CallStateAwaitingApproval
	CallStateAwaitingAnswer   = chat.CallStateAwaitingAnswer
	CallStateReady            = chat.CallStateReady
	CallStateClaimed          = chat.CallStateClaimed
	CallStateRunning          = chat.CallStateRunning
	CallStateDone             = chat.CallStateDone

	OutcomeSucceeded = chat.OutcomeSucceeded
	OutcomeFailed    = chat.OutcomeFailed
	OutcomeRejected  = chat.OutcomeRejected
	OutcomeDeclined  = chat.OutcomeDeclined
	OutcomeSkipped   = chat.OutcomeSkipped
	OutcomeStopped   = chat.OutcomeStopped
	OutcomeExpired   = chat.OutcomeExpired
	OutcomeUnknown   = chat.OutcomeUnknown

	Read        = chat.DangerRead
	Write       = chat.DangerWrite
	Destructive = chat.DangerDestructive

	StatusRunning   = chat.StatusRunning
	StatusSuspended = chat.StatusSuspended
	StatusDone      = chat.StatusDone
	StatusFailed    = chat.StatusFailed
	StatusCancelled = chat.StatusCancelled

	EventMessage  = chat.EventMessage
	EventCall     = chat.EventCall
	EventRun      = chat.EventRun
	EventRetract  = chat.EventRetract
	EventTrim     = chat.EventTrim
	EventNote     = chat.EventNote
	EventFeedback = chat.EventFeedback

	RatingGood = chat.RatingGood
	RatingBad  = chat.RatingBad
	RatingNone = chat.RatingNone

	FileText  = chat.FileText
	FileImage = chat.FileImage
	FilePDF   = chat.FilePDF
	FileOther = chat.FileOther

	UnreadKind     = chat.UnreadKind
	UnreadOld      = chat.UnreadOld
	UnreadTooLarge = chat.UnreadTooLarge
	UnreadRefused  = chat.UnreadRefused

	RoleUser      = chat.RoleUser
	RoleAssistant = chat.RoleAssistant
	RoleTool      = chat.RoleTool

	PartText      = chat.PartText
	PartReasoning = chat.PartReasoning
	PartCall      = chat.PartCall
	PartResult    = chat.PartResult
	PartFile      = chat.PartFile
	PartNotice    = chat.PartNotice

	WaitQueued = chat.WaitQueued
	WaitRetry  = chat.WaitRetry
	WaitSlow   = chat.WaitSlow

	MaxToolName     = chat.MaxToolName
	AskTool         = chat.AskTool
	RecallTool      = chat.RecallTool
	DateNoteStart   = chat.DateNoteStart
	NotePrefix      = chat.NotePrefix
	MaxOptions      = chat.MaxOptions
	DelegatePrefix  = chat.DelegatePrefix
	ClaimsNoteStart = chat.ClaimsNoteStart
	DefaultTimeout  = chat.DefaultTimeout
	FormatVersion   = store.FormatVersion
	DamagedVersion  = store.DamagedVersion
)

// The kinds of error, for [errors.Is]. An error of any of these kinds has a
// message that is safe to show to the caller; any other error is not.
var (
	ErrInvalid     = chat.ErrInvalid
	ErrBadValue    = chat.ErrBadValue
	ErrForbidden   = chat.ErrForbidden
	ErrNotFound    = chat.ErrNotFound
	ErrConflict    = chat.ErrConflict
	ErrTooLarge    = chat.ErrTooLarge
	ErrLimited     = chat.ErrLimited
	ErrUnavailable = chat.ErrUnavailable
	ErrDamaged     = chat.ErrDamaged
)

// Errorf returns an error of the given kind, with a message for the caller.
func Errorf(kind error, format string, args ...any) error { return chat.Errorf(kind, format, args...) }

// LimitErrorf is [Errorf] for a limit, which it names at the message's end and in the detail.
func LimitErrorf(kind error, key string, limit int, format string, args ...any) error {
	return chat.LimitErrorf(kind, key, limit, format, args...)
}

// WithDetail returns err with the fields that are set in more added to its detail.
func WithDetail(err error, more Detail) error { return chat.WithDetail(err, more) }

// DetailOf returns an error's detail, which may be empty.
func DetailOf(err error) Detail { return chat.DetailOf(err) }

// KindOfFile classifies a media type.
func KindOfFile(mediaType string) FileKind { return chat.KindOfFile(mediaType) }

// RefusedFileNote is [chat.RefusedFileNote].
func RefusedFileNote(name string) string { return chat.RefusedFileNote(name) }
