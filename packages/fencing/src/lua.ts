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
  state: "local countersKey, mark, floor",
  lua: `
countersKey = recordKey .. ':fence'

-- Raises each bucket to the token, and returns the highest counter from before.
local function raiseCounters(token, buckets)
  if not floor then
    local stored = call('HMGET', recordKey, 'mark', 'floor', 'since')
    mark, floor = tonumber(stored[1] or 0), math.max(stored[2] or 0, (stored[3] or 0) * 1000)
    -- The counters alone were deleted or evicted.
    if mark > floor and call('PTTL', countersKey) == -2 then
      floor = mark
      call('HSET', recordKey, 'floor', digits(mark))
    end
  end
  local number, highest = tonumber(token), floor
  if number > mark then
    mark = number + ${MARK_LEAD}
    call('HSET', recordKey, 'mark', digits(mark))
  end
  for bucket in string.gmatch(buckets, '#%d+') do
    local before = call('BITFIELD', countersKey, 'SET', 'i64', bucket, token)[1]
    if before > number then call('BITFIELD', countersKey, 'SET', 'i64', bucket, digits(before)) end
    if before > highest then highest = before end
  end
  return highest, number
end`,
};

/** Wraps a grant. A plain yes accepts the token; else the yes carries the counter that beat it. */
export const fencedGrant: Operation = {
  name: "fencedGrant",
  needs: [counters, grant, takeOver],
  // Raising a counter without a grant is harmless, so the function can still take over after it.
  shortcut: `
while left > 0 and width == 5 and floor and doubt == '' and type(calls[at]) == 'string' do
  local token, bucket = calls[at + 3], calls[at + 4]
  local number = token + 0
  if number <= floor or number > mark then break end
  local before = try('BITFIELD', countersKey, 'SET', 'i64', bucket, token)[1]
  if before and before > number then
    call('BITFIELD', countersKey, 'SET', 'i64', bucket, string.format('%.0f', before))
  end
  if not (before and before < number and ${TAKEN}) then break end
  at, left = at + 5, left - 1
end`,
  lua: `
local function fencedGrant(names, owner, ttl, extra, token, buckets, operation)
  -- The plain grant's call has no fourth argument, and does not name its operation.
  if not operation then extra, token, buckets, operation = nil, extra, token, 'grant' end
  if votes() and has(doubt, 'm') then return OUT end
  local refusal = operations[operation](names, owner, ttl, extra)
  if refusal then return refusal end
  local highest, proposed = raiseCounters(token, buckets)
  if highest >= proposed then return {'yes', digits(highest)} end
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
  raiseCounters(token, buckets)
end`,
};
