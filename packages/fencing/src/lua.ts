import {
  fileReply,
  grant,
  guard,
  type Operation,
  type Snippet,
  TAKEN,
  takeOver,
  values,
} from "@quorate/core/internal";

/** The record's mark runs this far ahead of the tokens, so that it is written once a second. */
export const MARK_LEAD = 1_000_000;

/** A Lua test that the node was admitted without a mark, so its counters cannot be trusted. */
const UNMARKED = "(doubt and string.find(doubt, 'm'))";

/**
 * The counters are 64-bit fields of one string. None counts as lower than the record's floor, which
 * a node that forgot inherits from the others' marks, or than the node's own clock at that time.
 */
const counters: Snippet = {
  needs: [guard],
  state: `
local mark, floor

-- Takes 'SET', 'i64', bucket and token for each counter to raise, in one command for speed.
-- Returns, by position, the counters that were not below their token.
local function raiseCounters(fields)
  local countersKey = recordKey .. ':fence'
  if not floor then
    local stored = call('HMGET', recordKey, 'mark', 'floor', 'since')
    mark = tonumber(stored[1] or 0)
    local inherited = math.max(stored[2] or 0, (stored[3] or 0) * 1000)
    -- The counters alone were deleted or evicted.
    local vanished = mark > inherited and call('PTTL', countersKey) == -2
    if vanished then call('HSET', recordKey, 'floor', stored[1]) end
    floor = vanished and mark or inherited
  end
  local before, beaten, restore = call('BITFIELD', countersKey, unpack(fields)), {}, {}
  local text, token
  for position = 1, #before do
    if fields[4 * position] ~= text then
      text = fields[4 * position]
      token = text + 0
      if token > mark then
        mark = token + ${MARK_LEAD}
        call('HSET', recordKey, 'mark', digits(mark))
      end
    end
    local bucket = fields[4 * position - 1]
    local counter = restore[bucket] or before[position]
    if counter >= token or floor >= token then beaten[position] = math.max(counter, floor) end
    if counter > token or restore[bucket] then restore[bucket] = math.max(counter, token) end
  end
  for bucket, counter in pairs(restore) do
    call('BITFIELD', countersKey, 'SET', 'i64', bucket, digits(counter))
  end
  return beaten
end`,
  lua: `
-- Raises one lock's counters, and returns the highest that was not below its token.
local function raiseBuckets(token, buckets)
  local highest
  for bucket in string.gmatch(buckets, '#%d+') do
    local counter = raiseCounters({'SET', 'i64', bucket, token})[1]
    if counter then highest = math.max(highest or 0, counter) end
  end
  return highest
end`,
};

/** Wraps a grant. A plain yes accepts the token; else the yes carries the counter that beat it. */
export const fencedGrant: Operation = {
  name: "fencedGrant",
  needs: [counters, grant, takeOver],
  shortcut: `
local fields, size, first = {}, 0, index - left
local marked = not ${UNMARKED}
while left > 0 and width == 5 and marked and ${TAKEN} do
  fields[size + 1], fields[size + 2] = 'SET', 'i64'
  fields[size + 3], fields[size + 4] = calls[at + 4], calls[at + 3]
  size, at, left = size + 4, at + 5, left - 1
end
if size > 0 then
  local ran, outcome = pcall(raiseCounters, fields)
  for position = 1, (not ran or next(outcome)) and size / 4 or 0 do
    local reply = not ran and outcome
      or outcome[position] and {'yes', digits(outcome[position])}
    ${fileReply("first + position - 1")}
  end
end`,
  lua: `
local function fencedGrant(names, owner, ttl, extra, token, buckets, operation)
  -- The plain grant's call has no fourth argument, and does not name its operation.
  if not operation then extra, token, buckets, operation = nil, extra, token, 'grant' end
  if votes() and ${UNMARKED} then return OUT end
  local refusal = operations[operation](names, owner, ttl, extra)
  if refusal then return refusal end
  local highest = raiseBuckets(token, buckets)
  if highest then return {'yes', digits(highest)} end
end`,
};

export const storeToken: Operation = {
  name: "storeToken",
  needs: [counters, values],
  lua: `
local function storeToken(names, owner, token, buckets)
  for _, name in ipairs(names) do
    if read(prefix .. name) ~= owner then return {'no'} end
  end
  raiseBuckets(token, buckets)
end`,
};
