import { guard, type Operation, queue, type Snippet, values } from "@quorate/core/internal";
import { roster } from "../roster.js";

/** In a refusal's map, the character of a permit that is free on that node. */
export const FREE = ".";
/** Who is in the way when the permit is free, but kept for an earlier waiter. */
export const QUEUE = "queue";

/** Exclusion rests on each permit's own key. The roster only counts permits and finds free ones. */
const permits: Snippet = {
  needs: [guard, queue, values, roster],
  lua: `
-- The last waiter for whom a permit is free, if the queue is that long.
local function lastInTurn(name, free)
  local held = rosterOf(name)
  if not held.mostWaiting then
    held.mostWaiting = front(name, '0', '1')[1] and call('ZCARD', helperKey('queue', name)) or 0
  end
  if held.mostWaiting < free then return nil end
  return call('ZRANGEBYSCORE', helperKey('queue', name), '0', '0', 'LIMIT', free - 1, '1')[1]
end

local function wakeForPermit(name, limit)
  local free = limit - rosterOf(name).count
  if queuedUntil and free > 0 then notify({lastInTurn(name, free)}) end
end`,
};

/** A refusal ends with a map of the permits, if this caller could have had another. */
export const grantPermit: Operation = {
  name: "grantPermit",
  needs: [permits],
  lua: `
local function permitMap(held, limit)
  if held.mapped ~= limit then
    local map = {}
    for at = 1, limit do map[at] = '${FREE}' end
    for _, permit in ipairs(call('ZRANGEBYSCORE', held.key, '-inf', '+inf')) do
      if map[permit + 1] then map[permit + 1] = 'x' end
    end
    held.mapped, held.map = limit, table.concat(map)
  end
  return held.map
end

-- A ticket's time decides its turn, so only a refused caller needs to be in the queue.
local function standInLine(held, name, place, reply)
  if place then
    join(name, place)
    held.mostWaiting = held.mostWaiting and held.mostWaiting + 1
  end
  return reply
end

local function grantPermit(name, owner, ttl, place, limit, permit)
  local key, held = helperKey('permit' .. permit, name), rosterOf(name)
  if not mayGrant(ttl) then return standInLine(held, name, place, OUT) end
  local free = limit - held.count
  local last = queuedUntil and free > 0 and lastInTurn(name, free)
  local inTurn = free > 0 and (not last or (place and ticketTime(place[1]) <= ticketTime(last)))
  if inTurn and call('SET', key, owner, 'NX', 'PX', ttl) then
    enrol(held, permit, ttl)
    if place and queuedUntil then drop(name, place[1]) end
    return
  end
  local value = read(key)
  held.firstEnd = held.firstEnd
    or call('ZRANGEBYSCORE', held.key, '-inf', '+inf', 'WITHSCORES', 'LIMIT', '0', '1')[2]
  return standInLine(held, name, place, {'no', value and fingerprint(value) or '${QUEUE}',
    held.firstEnd and held.firstEnd - now() or -1, inTurn and permitMap(held, limit) or ''})
end`,
};

export const extendPermit: Operation = {
  name: "extendPermit",
  needs: [permits],
  lua: `
local function extendPermit(name, owner, ttl, putBack, limit, permit)
  local key = helperKey('permit' .. permit, name)
  local value = read(key)
  if value == owner then
    noteTtl(ttl)
    if call('PTTL', key) >= tonumber(ttl) then return end
  elseif value or not putBack or not mayGrant(ttl) then
    return {'no'}
  end
  call('SET', key, owner, 'PX', ttl)
  enrol(rosterOf(name), permit, ttl)
end`,
};

export const releasePermit: Operation = {
  name: "releasePermit",
  cleansUp: true,
  needs: [permits],
  lua: `
local function releasePermit(name, owner, keepMs, quietly, limit, permit)
  local key = helperKey('permit' .. permit, name)
  if read(key) ~= owner then return {'no'} end
  local held = rosterOf(name)
  if keepMs then
    call('PEXPIRE', key, keepMs)
    enrol(held, permit, keepMs)
    return
  end
  call('DEL', key)
  strike(held, permit)
  held.mapped = nil
  if not quietly then wakeForPermit(name, limit) end
end`,
};

export const leavePermits: Operation = {
  name: "leavePermits",
  cleansUp: true,
  needs: [permits],
  lua: `
local function leavePermits(name, ticket, limit)
  -- A winner left the queue with its grant, and frees no turn.
  if not call('HGET', helperKey('places', name), ticket) then return end
  drop(name, ticket)
  wakeForPermit(name, limit)
end`,
};
