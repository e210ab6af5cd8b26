import {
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

/**
 * The counters are 64-bit fields of one string. None counts as lower than the record's floor, which
 * a node that forgot inherits from the others' marks, or than the node's own clock at that time.
 */
const counters: Snippet = {
  needs: [guard],
  state: "local raiseAll",
  lua: `
local countersKey, mark, floor = recordKey .. ':fence'

local function readBounds()
  local stored = call('HMGET', recordKey, 'mark', 'floor', 'since')
  mark, floor = tonumber(stored[1] or 0), math.max(stored[2] or 0, (stored[3] or 0) * 1000)
  -- The counters alone were deleted or evicted.
  if mark > floor and call('PTTL', countersKey) == -2 then
    floor = mark
    call('HSET', recordKey, 'floor', digits(mark))
  end
end

-- Takes 'SET', 'i64', bucket and token for each counter to raise, in one command for speed.
-- Returns, by position, the counters that were not below their token.
local function raiseCounters(fields)
  if not floor then readBounds() end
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
end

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
  // The function sets raiseAll once it has shown, in this batch, that the node can store tokens.
  shortcut: `
local fields, size, first = {}, 0, index - left
while left > 0 and width == 5 and raiseAll and ${TAKEN} do
  fields[size + 1], fields[size + 2] = 'SET', 'i64'
  fields[size + 3], fields[size + 4] = calls[at + 4], calls[at + 3]
  size, at, left = size + 4, at + 5, left - 1
end
local beaten = size > 0 and raiseAll(fields)
for position = 1, beaten and next(beaten) and size / 4 or 0 do
  if beaten[position] then
    replies[#replies + 1] = first + position - 1
    replies[#replies + 1] = {'yes', string.format('%.0f', beaten[position])}
  end
end`,
  lua: `
local function fencedGrant(names, owner, ttl, extra, token, buckets, operation)
  -- The plain grant's call has no fourth argument, and does not name its operation.
  if not operation then extra, token, buckets, operation = nil, extra, token, 'grant' end
  raiseAll = nil
  if votes() and has(doubt, 'm') then return OUT end
  local refusal = operations[operation](names, owner, ttl, extra)
  if refusal then return refusal end
  local highest = raiseBuckets(token, buckets)
  raiseAll = raiseCounters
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
