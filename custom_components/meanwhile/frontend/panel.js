var Re=Object.defineProperty;var Pe=Object.getOwnPropertyDescriptor;var d=(r,e,t,s)=>{for(var i=s>1?void 0:s?Pe(e,t):e,n=r.length-1,o;n>=0;n--)(o=r[n])&&(i=(s?o(e,t,i):o(i))||i);return s&&i&&Re(e,t,i),i};var ht=globalThis,dt=ht.ShadowRoot&&(ht.ShadyCSS===void 0||ht.ShadyCSS.nativeShadow)&&"adoptedStyleSheets"in Document.prototype&&"replace"in CSSStyleSheet.prototype,Mt=Symbol(),Vt=new WeakMap,Y=class{constructor(e,t,s){if(this._$cssResult$=!0,s!==Mt)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=e,this.t=t}get styleSheet(){let e=this.o,t=this.t;if(dt&&e===void 0){let s=t!==void 0&&t.length===1;s&&(e=Vt.get(t)),e===void 0&&((this.o=e=new CSSStyleSheet).replaceSync(this.cssText),s&&Vt.set(t,e))}return e}toString(){return this.cssText}},Wt=r=>new Y(typeof r=="string"?r:r+"",void 0,Mt),v=(r,...e)=>{let t=r.length===1?r[0]:e.reduce((s,i,n)=>s+(o=>{if(o._$cssResult$===!0)return o.cssText;if(typeof o=="number")return o;throw Error("Value passed to 'css' function must be a 'css' function result: "+o+". Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.")})(i)+r[n+1],r[0]);return new Y(t,r,Mt)},Ft=(r,e)=>{if(dt)r.adoptedStyleSheets=e.map(t=>t instanceof CSSStyleSheet?t:t.styleSheet);else for(let t of e){let s=document.createElement("style"),i=ht.litNonce;i!==void 0&&s.setAttribute("nonce",i),s.textContent=t.cssText,r.appendChild(s)}},Ot=dt?r=>r:r=>r instanceof CSSStyleSheet?(e=>{let t="";for(let s of e.cssRules)t+=s.cssText;return Wt(t)})(r):r;var{is:Me,defineProperty:Oe,getOwnPropertyDescriptor:He,getOwnPropertyNames:Ue,getOwnPropertySymbols:Le,getPrototypeOf:De}=Object,pt=globalThis,Kt=pt.trustedTypes,Be=Kt?Kt.emptyScript:"",Ie=pt.reactiveElementPolyfillSupport,Z=(r,e)=>r,G={toAttribute(r,e){switch(e){case Boolean:r=r?Be:null;break;case Object:case Array:r=r==null?r:JSON.stringify(r)}return r},fromAttribute(r,e){let t=r;switch(e){case Boolean:t=r!==null;break;case Number:t=r===null?null:Number(r);break;case Object:case Array:try{t=JSON.parse(r)}catch{t=null}}return t}},ut=(r,e)=>!Me(r,e),Qt={attribute:!0,type:String,converter:G,reflect:!1,useDefault:!1,hasChanged:ut};Symbol.metadata??=Symbol("metadata"),pt.litPropertyMetadata??=new WeakMap;var C=class extends HTMLElement{static addInitializer(e){this._$Ei(),(this.l??=[]).push(e)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(e,t=Qt){if(t.state&&(t.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(e)&&((t=Object.create(t)).wrapped=!0),this.elementProperties.set(e,t),!t.noAccessor){let s=Symbol(),i=this.getPropertyDescriptor(e,s,t);i!==void 0&&Oe(this.prototype,e,i)}}static getPropertyDescriptor(e,t,s){let{get:i,set:n}=He(this.prototype,e)??{get(){return this[t]},set(o){this[t]=o}};return{get:i,set(o){let a=i?.call(this);n?.call(this,o),this.requestUpdate(e,a,s)},configurable:!0,enumerable:!0}}static getPropertyOptions(e){return this.elementProperties.get(e)??Qt}static _$Ei(){if(this.hasOwnProperty(Z("elementProperties")))return;let e=De(this);e.finalize(),e.l!==void 0&&(this.l=[...e.l]),this.elementProperties=new Map(e.elementProperties)}static finalize(){if(this.hasOwnProperty(Z("finalized")))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty(Z("properties"))){let t=this.properties,s=[...Ue(t),...Le(t)];for(let i of s)this.createProperty(i,t[i])}let e=this[Symbol.metadata];if(e!==null){let t=litPropertyMetadata.get(e);if(t!==void 0)for(let[s,i]of t)this.elementProperties.set(s,i)}this._$Eh=new Map;for(let[t,s]of this.elementProperties){let i=this._$Eu(t,s);i!==void 0&&this._$Eh.set(i,t)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(e){let t=[];if(Array.isArray(e)){let s=new Set(e.flat(1/0).reverse());for(let i of s)t.unshift(Ot(i))}else e!==void 0&&t.push(Ot(e));return t}static _$Eu(e,t){let s=t.attribute;return s===!1?void 0:typeof s=="string"?s:typeof e=="string"?e.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(e=>this.enableUpdating=e),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(e=>e(this))}addController(e){(this._$EO??=new Set).add(e),this.renderRoot!==void 0&&this.isConnected&&e.hostConnected?.()}removeController(e){this._$EO?.delete(e)}_$E_(){let e=new Map,t=this.constructor.elementProperties;for(let s of t.keys())this.hasOwnProperty(s)&&(e.set(s,this[s]),delete this[s]);e.size>0&&(this._$Ep=e)}createRenderRoot(){let e=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return Ft(e,this.constructor.elementStyles),e}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(e=>e.hostConnected?.())}enableUpdating(e){}disconnectedCallback(){this._$EO?.forEach(e=>e.hostDisconnected?.())}attributeChangedCallback(e,t,s){this._$AK(e,s)}_$ET(e,t){let s=this.constructor.elementProperties.get(e),i=this.constructor._$Eu(e,s);if(i!==void 0&&s.reflect===!0){let n=(s.converter?.toAttribute!==void 0?s.converter:G).toAttribute(t,s.type);this._$Em=e,n==null?this.removeAttribute(i):this.setAttribute(i,n),this._$Em=null}}_$AK(e,t){let s=this.constructor,i=s._$Eh.get(e);if(i!==void 0&&this._$Em!==i){let n=s.getPropertyOptions(i),o=typeof n.converter=="function"?{fromAttribute:n.converter}:n.converter?.fromAttribute!==void 0?n.converter:G;this._$Em=i;let a=o.fromAttribute(t,n.type);this[i]=a??this._$Ej?.get(i)??a,this._$Em=null}}requestUpdate(e,t,s,i=!1,n){if(e!==void 0){let o=this.constructor;if(i===!1&&(n=this[e]),s??=o.getPropertyOptions(e),!((s.hasChanged??ut)(n,t)||s.useDefault&&s.reflect&&n===this._$Ej?.get(e)&&!this.hasAttribute(o._$Eu(e,s))))return;this.C(e,t,s)}this.isUpdatePending===!1&&(this._$ES=this._$EP())}C(e,t,{useDefault:s,reflect:i,wrapped:n},o){s&&!(this._$Ej??=new Map).has(e)&&(this._$Ej.set(e,o??t??this[e]),n!==!0||o!==void 0)||(this._$AL.has(e)||(this.hasUpdated||s||(t=void 0),this._$AL.set(e,t)),i===!0&&this._$Em!==e&&(this._$Eq??=new Set).add(e))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(t){Promise.reject(t)}let e=this.scheduleUpdate();return e!=null&&await e,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[i,n]of this._$Ep)this[i]=n;this._$Ep=void 0}let s=this.constructor.elementProperties;if(s.size>0)for(let[i,n]of s){let{wrapped:o}=n,a=this[i];o!==!0||this._$AL.has(i)||a===void 0||this.C(i,void 0,n,a)}}let e=!1,t=this._$AL;try{e=this.shouldUpdate(t),e?(this.willUpdate(t),this._$EO?.forEach(s=>s.hostUpdate?.()),this.update(t)):this._$EM()}catch(s){throw e=!1,this._$EM(),s}e&&this._$AE(t)}willUpdate(e){}_$AE(e){this._$EO?.forEach(t=>t.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(e)),this.updated(e)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(e){return!0}update(e){this._$Eq&&=this._$Eq.forEach(t=>this._$ET(t,this[t])),this._$EM()}updated(e){}firstUpdated(e){}};C.elementStyles=[],C.shadowRootOptions={mode:"open"},C[Z("elementProperties")]=new Map,C[Z("finalized")]=new Map,Ie?.({ReactiveElement:C}),(pt.reactiveElementVersions??=[]).push("2.1.2");var Ut=globalThis,Yt=r=>r,mt=Ut.trustedTypes,Zt=mt?mt.createPolicy("lit-html",{createHTML:r=>r}):void 0,Lt="$lit$",T=`lit$${Math.random().toFixed(9).slice(2)}$`,Dt="?"+T,Ne=`<${Dt}>`,D=document,J=()=>D.createComment(""),tt=r=>r===null||typeof r!="object"&&typeof r!="function",Bt=Array.isArray,se=r=>Bt(r)||typeof r?.[Symbol.iterator]=="function",Ht=`[ 	
\f\r]`,X=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,Gt=/-->/g,Xt=/>/g,U=RegExp(`>|${Ht}(?:([^\\s"'>=/]+)(${Ht}*=${Ht}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),Jt=/'/g,te=/"/g,re=/^(?:script|style|textarea|title)$/i,It=r=>(e,...t)=>({_$litType$:r,strings:e,values:t}),c=It(1),ie=It(2),ls=It(3),y=Symbol.for("lit-noChange"),h=Symbol.for("lit-nothing"),ee=new WeakMap,L=D.createTreeWalker(D,129);function ne(r,e){if(!Bt(r)||!r.hasOwnProperty("raw"))throw Error("invalid template strings array");return Zt!==void 0?Zt.createHTML(e):e}var oe=(r,e)=>{let t=r.length-1,s=[],i,n=e===2?"<svg>":e===3?"<math>":"",o=X;for(let a=0;a<t;a++){let l=r[a],u,m,p=-1,$=0;for(;$<l.length&&(o.lastIndex=$,m=o.exec(l),m!==null);)$=o.lastIndex,o===X?m[1]==="!--"?o=Gt:m[1]!==void 0?o=Xt:m[2]!==void 0?(re.test(m[2])&&(i=RegExp("</"+m[2],"g")),o=U):m[3]!==void 0&&(o=U):o===U?m[0]===">"?(o=i??X,p=-1):m[1]===void 0?p=-2:(p=o.lastIndex-m[2].length,u=m[1],o=m[3]===void 0?U:m[3]==='"'?te:Jt):o===te||o===Jt?o=U:o===Gt||o===Xt?o=X:(o=U,i=void 0);let _=o===U&&r[a+1].startsWith("/>")?" ":"";n+=o===X?l+Ne:p>=0?(s.push(u),l.slice(0,p)+Lt+l.slice(p)+T+_):l+T+(p===-2?a:_)}return[ne(r,n+(r[t]||"<?>")+(e===2?"</svg>":e===3?"</math>":"")),s]},et=class r{constructor({strings:e,_$litType$:t},s){let i;this.parts=[];let n=0,o=0,a=e.length-1,l=this.parts,[u,m]=oe(e,t);if(this.el=r.createElement(u,s),L.currentNode=this.el.content,t===2||t===3){let p=this.el.content.firstChild;p.replaceWith(...p.childNodes)}for(;(i=L.nextNode())!==null&&l.length<a;){if(i.nodeType===1){if(i.hasAttributes())for(let p of i.getAttributeNames())if(p.endsWith(Lt)){let $=m[o++],_=i.getAttribute(p).split(T),q=/([.?@])?(.*)/.exec($);l.push({type:1,index:n,name:q[2],strings:_,ctor:q[1]==="."?gt:q[1]==="?"?yt:q[1]==="@"?$t:I}),i.removeAttribute(p)}else p.startsWith(T)&&(l.push({type:6,index:n}),i.removeAttribute(p));if(re.test(i.tagName)){let p=i.textContent.split(T),$=p.length-1;if($>0){i.textContent=mt?mt.emptyScript:"";for(let _=0;_<$;_++)i.append(p[_],J()),L.nextNode(),l.push({type:2,index:++n});i.append(p[$],J())}}}else if(i.nodeType===8)if(i.data===Dt)l.push({type:2,index:n});else{let p=-1;for(;(p=i.data.indexOf(T,p+1))!==-1;)l.push({type:7,index:n}),p+=T.length-1}n++}}static createElement(e,t){let s=D.createElement("template");return s.innerHTML=e,s}};function B(r,e,t=r,s){if(e===y)return e;let i=s!==void 0?t._$Co?.[s]:t._$Cl,n=tt(e)?void 0:e._$litDirective$;return i?.constructor!==n&&(i?._$AO?.(!1),n===void 0?i=void 0:(i=new n(r),i._$AT(r,t,s)),s!==void 0?(t._$Co??=[])[s]=i:t._$Cl=i),i!==void 0&&(e=B(r,i._$AS(r,e.values),i,s)),e}var ft=class{constructor(e,t){this._$AV=[],this._$AN=void 0,this._$AD=e,this._$AM=t}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(e){let{el:{content:t},parts:s}=this._$AD,i=(e?.creationScope??D).importNode(t,!0);L.currentNode=i;let n=L.nextNode(),o=0,a=0,l=s[0];for(;l!==void 0;){if(o===l.index){let u;l.type===2?u=new V(n,n.nextSibling,this,e):l.type===1?u=new l.ctor(n,l.name,l.strings,this,e):l.type===6&&(u=new vt(n,this,e)),this._$AV.push(u),l=s[++a]}o!==l?.index&&(n=L.nextNode(),o++)}return L.currentNode=D,i}p(e){let t=0;for(let s of this._$AV)s!==void 0&&(s.strings!==void 0?(s._$AI(e,s,t),t+=s.strings.length-2):s._$AI(e[t])),t++}},V=class r{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(e,t,s,i){this.type=2,this._$AH=h,this._$AN=void 0,this._$AA=e,this._$AB=t,this._$AM=s,this.options=i,this._$Cv=i?.isConnected??!0}get parentNode(){let e=this._$AA.parentNode,t=this._$AM;return t!==void 0&&e?.nodeType===11&&(e=t.parentNode),e}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(e,t=this){e=B(this,e,t),tt(e)?e===h||e==null||e===""?(this._$AH!==h&&this._$AR(),this._$AH=h):e!==this._$AH&&e!==y&&this._(e):e._$litType$!==void 0?this.$(e):e.nodeType!==void 0?this.T(e):se(e)?this.k(e):this._(e)}O(e){return this._$AA.parentNode.insertBefore(e,this._$AB)}T(e){this._$AH!==e&&(this._$AR(),this._$AH=this.O(e))}_(e){this._$AH!==h&&tt(this._$AH)?this._$AA.nextSibling.data=e:this.T(D.createTextNode(e)),this._$AH=e}$(e){let{values:t,_$litType$:s}=e,i=typeof s=="number"?this._$AC(e):(s.el===void 0&&(s.el=et.createElement(ne(s.h,s.h[0]),this.options)),s);if(this._$AH?._$AD===i)this._$AH.p(t);else{let n=new ft(i,this),o=n.u(this.options);n.p(t),this.T(o),this._$AH=n}}_$AC(e){let t=ee.get(e.strings);return t===void 0&&ee.set(e.strings,t=new et(e)),t}k(e){Bt(this._$AH)||(this._$AH=[],this._$AR());let t=this._$AH,s,i=0;for(let n of e)i===t.length?t.push(s=new r(this.O(J()),this.O(J()),this,this.options)):s=t[i],s._$AI(n),i++;i<t.length&&(this._$AR(s&&s._$AB.nextSibling,i),t.length=i)}_$AR(e=this._$AA.nextSibling,t){for(this._$AP?.(!1,!0,t);e!==this._$AB;){let s=Yt(e).nextSibling;Yt(e).remove(),e=s}}setConnected(e){this._$AM===void 0&&(this._$Cv=e,this._$AP?.(e))}},I=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(e,t,s,i,n){this.type=1,this._$AH=h,this._$AN=void 0,this.element=e,this.name=t,this._$AM=i,this.options=n,s.length>2||s[0]!==""||s[1]!==""?(this._$AH=Array(s.length-1).fill(new String),this.strings=s):this._$AH=h}_$AI(e,t=this,s,i){let n=this.strings,o=!1;if(n===void 0)e=B(this,e,t,0),o=!tt(e)||e!==this._$AH&&e!==y,o&&(this._$AH=e);else{let a=e,l,u;for(e=n[0],l=0;l<n.length-1;l++)u=B(this,a[s+l],t,l),u===y&&(u=this._$AH[l]),o||=!tt(u)||u!==this._$AH[l],u===h?e=h:e!==h&&(e+=(u??"")+n[l+1]),this._$AH[l]=u}o&&!i&&this.j(e)}j(e){e===h?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,e??"")}},gt=class extends I{constructor(){super(...arguments),this.type=3}j(e){this.element[this.name]=e===h?void 0:e}},yt=class extends I{constructor(){super(...arguments),this.type=4}j(e){this.element.toggleAttribute(this.name,!!e&&e!==h)}},$t=class extends I{constructor(e,t,s,i,n){super(e,t,s,i,n),this.type=5}_$AI(e,t=this){if((e=B(this,e,t,0)??h)===y)return;let s=this._$AH,i=e===h&&s!==h||e.capture!==s.capture||e.once!==s.once||e.passive!==s.passive,n=e!==h&&(s===h||i);i&&this.element.removeEventListener(this.name,this,s),n&&this.element.addEventListener(this.name,this,e),this._$AH=e}handleEvent(e){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,e):this._$AH.handleEvent(e)}},vt=class{constructor(e,t,s){this.element=e,this.type=6,this._$AN=void 0,this._$AM=t,this.options=s}get _$AU(){return this._$AM._$AU}_$AI(e){B(this,e)}},ae={M:Lt,P:T,A:Dt,C:1,L:oe,R:ft,D:se,V:B,I:V,H:I,N:yt,U:$t,B:gt,F:vt},ze=Ut.litHtmlPolyfillSupport;ze?.(et,V),(Ut.litHtmlVersions??=[]).push("3.3.3");var le=(r,e,t)=>{let s=t?.renderBefore??e,i=s._$litPart$;if(i===void 0){let n=t?.renderBefore??null;s._$litPart$=i=new V(e.insertBefore(J(),n),n,void 0,t??{})}return i._$AI(r),i};var Nt=globalThis,b=class extends C{constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let e=super.createRenderRoot();return this.renderOptions.renderBefore??=e.firstChild,e}update(e){let t=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(e),this._$Do=le(t,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return y}};b._$litElement$=!0,b.finalized=!0,Nt.litElementHydrateSupport?.({LitElement:b});var je=Nt.litElementPolyfillSupport;je?.({LitElement:b});(Nt.litElementVersions??=[]).push("4.2.2");var qe={attribute:!0,type:String,converter:G,reflect:!1,hasChanged:ut},Ve=(r=qe,e,t)=>{let{kind:s,metadata:i}=t,n=globalThis.litPropertyMetadata.get(i);if(n===void 0&&globalThis.litPropertyMetadata.set(i,n=new Map),s==="setter"&&((r=Object.create(r)).wrapped=!0),n.set(t.name,r),s==="accessor"){let{name:o}=t;return{set(a){let l=e.get.call(this);e.set.call(this,a),this.requestUpdate(o,l,r,!0,a)},init(a){return a!==void 0&&this.C(o,void 0,r,a),a}}}if(s==="setter"){let{name:o}=t;return function(a){let l=this[o];e.call(this,a),this.requestUpdate(o,l,r,!0,a)}}throw Error("Unsupported decorator location: "+s)};function g(r){return(e,t)=>typeof t=="object"?Ve(r,e,t):((s,i,n)=>{let o=i.hasOwnProperty(n);return i.constructor.createProperty(n,s),o?Object.getOwnPropertyDescriptor(i,n):void 0})(r,e,t)}function f(r){return g({...r,state:!0,attribute:!1})}var N=(r,e,t)=>(t.configurable=!0,t.enumerable=!0,Reflect.decorate&&typeof e!="object"&&Object.defineProperty(r,e,t),t);function st(r,e){return(t,s,i)=>{let n=o=>o.renderRoot?.querySelector(r)??null;if(e){let{get:o,set:a}=typeof s=="object"?t:i??(()=>{let l=Symbol();return{get(){return this[l]},set(u){this[l]=u}}})();return N(t,s,{get(){let l=o.call(this);return l===void 0&&(l=n(this),(l!==null||this.hasUpdated)&&a.call(this,l)),l}})}return N(t,s,{get(){return n(this)}})}}var E={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},W=r=>(...e)=>({_$litDirective$:r,values:e}),M=class{constructor(e){}get _$AU(){return this._$AM._$AU}_$AT(e,t,s){this._$Ct=e,this._$AM=t,this._$Ci=s}_$AS(e,t){return this.update(e,t)}update(e,t){return this.render(...t)}};var{I:Zs}=ae;var ce=r=>r.strings===void 0;var We={},he=(r,e=We)=>r._$AH=e;var zt=W(class extends M{constructor(r){if(super(r),r.type!==E.PROPERTY&&r.type!==E.ATTRIBUTE&&r.type!==E.BOOLEAN_ATTRIBUTE)throw Error("The `live` directive is not allowed on child or event bindings");if(!ce(r))throw Error("`live` bindings can only contain a single expression")}render(r){return r}update(r,[e]){if(e===y||e===h)return e;let t=r.element,s=r.name;if(r.type===E.PROPERTY){if(e===t[s])return y}else if(r.type===E.BOOLEAN_ATTRIBUTE){if(!!e===t.hasAttribute(s))return y}else if(r.type===E.ATTRIBUTE&&t.getAttribute(s)===e+"")return y;return he(r),e}});async function bt(r,e,t){let s=await r.fetchWithAuth(e,t);if(s.ok)return s;let i=await s.json().catch(()=>{});throw new Error(i?.message??`Home Assistant answered ${s.status} ${s.statusText}`)}var wt=(r,e={})=>`/api/meanwhile/${r}?${new URLSearchParams(e).toString()}`;async function k(r,e,t){return await(await bt(r,wt(e,t))).json()}async function O(r,e,t={}){let s=t instanceof Blob?t:JSON.stringify(t);return await(await bt(r,wt(e),{method:"POST",body:s})).json()}function z({activity:r,start:e,end:t},s=!0){return{id:[...crypto.getRandomValues(new Uint32Array(4))].map(n=>n.toString(36)).join(""),activity:r,start:e,end:t,happened:s,source:"panel"}}var jt="reviewed",Fe=5,de=({add:r,remove:e})=>({add:e,remove:r}),pe=(r,{add:e,remove:t})=>[...r.filter(s=>!t.some(({id:i})=>i===s.id)),...e];function it(r,e){return e.reduce((t,s)=>t.flatMap(i=>[{...i,end:Math.min(i.end,s.start)},{...i,start:Math.max(i.start,s.end)}]).filter(i=>i.end-i.start>=Fe),[r])}var rt=r=>r.labels.filter(e=>e.activity===jt),ue=r=>!it({start:r.start,end:r.until},rt(r)).length;function nt(r){let e=t=>r.labels.filter(s=>s.activity===t);return[...r.labels.filter(t=>t.happened&&t.activity!==jt).map(t=>({...t,label:t})),...r.shown.flatMap(t=>it(t,[...e(t.activity),...rt(r)]))].sort((t,s)=>t.start-s.start)}function me(r,e){let t=r?it(r,e.filter(s=>s.activity===r.activity)):[];return{add:[...e.map(s=>z(s)),...t.map(s=>z(s,!1))],remove:r?.label?[r.label]:[]}}function xt(r){let e=(r.start+r.end)/2,t=Math.min(60,(r.end-r.start)/6);return[{...r,end:e-t},{...r,start:e+t}]}function fe(r){let e=nt(r).filter(s=>!s.label),t=it({activity:jt,start:r.start,end:r.until},rt(r));return{add:[...e,...t].map(s=>z(s)),remove:[]}}var ge=r=>({add:rt(r).flatMap(e=>it(e,[r]).map(t=>z(t))),remove:rt(r)});var ye=W(class extends M{constructor(r){if(super(r),r.type!==E.ATTRIBUTE||r.name!=="class"||r.strings?.length>2)throw Error("`classMap()` can only be used in the `class` attribute and must be the only part in the attribute.")}render(r){return" "+Object.keys(r).filter(e=>r[e]).join(" ")+" "}update(r,[e]){if(this.st===void 0){this.st=new Set,r.strings!==void 0&&(this.nt=new Set(r.strings.join(" ").split(/\s/).filter(s=>s!=="")));for(let s in e)e[s]&&!this.nt?.has(s)&&this.st.add(s);return this.render(e)}let t=r.element.classList;for(let s of this.st)s in e||(t.remove(s),this.st.delete(s));for(let s in e){let i=!!e[s];i===this.st.has(s)||this.nt?.has(s)||(i?(t.add(s),this.st.add(s)):(t.remove(s),this.st.delete(s)))}return y}});var $e="important",Qe=" !"+$e,R=W(class extends M{constructor(r){if(super(r),r.type!==E.ATTRIBUTE||r.name!=="style"||r.strings?.length>2)throw Error("The `styleMap` directive must be used in the `style` attribute and must be the only part in the attribute.")}render(r){return Object.keys(r).reduce((e,t)=>{let s=r[t];return s==null?e:e+`${t=t.includes("-")?t:t.replace(/(?:^(webkit|moz|ms|o)|)(?=[A-Z])/g,"-$&").toLowerCase()}:${s};`},"")}update(r,[e]){let{style:t}=r.element;if(this.ft===void 0)return this.ft=new Set(Object.keys(e)),this.render(e);for(let s of this.ft)e[s]==null&&(this.ft.delete(s),s.includes("-")?t.removeProperty(s):t[s]=null);for(let s in e){let i=e[s];if(i!=null){this.ft.add(s);let n=typeof i=="string"&&i.endsWith(Qe);s.includes("-")||n?t.setProperty(s,n?i.slice(0,-11):i,n?$e:""):t[s]=i}}return y}});var A=class extends b{constructor(){super(...arguments);this.problem=""}async attempt(t){this.problem="";try{return await t(),!0}catch(s){return this.problem=s instanceof Error?s.message:"Home Assistant cannot be reached",!1}}renderProblem(){return this.problem?c`<p role="alert">That did not work: ${this.problem}.</p>`:h}};d([g({attribute:!1,hasChanged:(t,s)=>s===void 0})],A.prototype,"hass",2),d([f()],A.prototype,"problem",2);function w(r,e){let t=()=>customElements.get(r)??customElements.define(r,e);customElements.get("home-assistant")?t():customElements.whenDefined("home-assistant").then(t)}var ve=["blue","deep-orange","green","purple","teal","pink","amber","indigo","brown","cyan"],be=r=>`var(--${ve[r%ve.length]}-color)`,x=v`
  :host {
    display: block;
    color: var(--primary-text-color);
  }
  ha-card {
    display: block;
    padding: 16px;
    margin-bottom: 12px;
  }
  h2 {
    margin: 0 0 8px;
    font-size: 18px;
    font-weight: 500;
    overflow-wrap: anywhere;
  }
  p {
    margin: 8px 0;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .quiet {
    color: var(--secondary-text-color);
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  .grow {
    flex: 1;
  }
  [role="alert"] {
    padding: 8px 12px;
    border-inline-start: 4px solid var(--error-color);
    background: var(--card-background-color);
  }
  button,
  input,
  select {
    box-sizing: border-box;
    min-height: 40px;
    max-width: 100%;
    padding: 0 12px;
    border: 1px solid var(--divider-color);
    border-radius: 8px;
    background: var(--card-background-color);
    color: inherit;
    font: inherit;
  }
  button {
    min-width: 40px;
    border-radius: 20px;
    color: var(--primary-color);
    font-weight: 500;
    cursor: pointer;
  }
  button.main {
    border-color: transparent;
    background: var(--primary-color);
    color: var(--text-primary-color);
  }
  button:disabled {
    opacity: 0.4;
    cursor: default;
  }
  :focus-visible {
    outline: 2px solid var(--primary-text-color);
    outline-offset: 1px;
  }
`;var we=new Map;function At(r,e,t,s){let i={...t,timeZone:r.config.time_zone},n=JSON.stringify([e,i]),o=we.get(n)??new Intl.DateTimeFormat(e,i);return we.set(n,o),o.format(s*1e3)}function _t(r,e){let t={12:"h12",24:"h23"}[r.locale.time_format];return At(r,r.locale.language,{hour:"numeric",minute:"2-digit",hourCycle:t},e)}var ot=(r,{start:e,end:t})=>`${_t(r,e)} to ${_t(r,t)}`,xe=(r,e)=>At(r,r.locale.language,{weekday:"long"},e),Et=r=>Date.parse(r)/1e3,H=()=>Date.now()/1e3,j=(r,e)=>At(r,"sv",{dateStyle:"short"},e),St=(r,e)=>At(r,"sv",{timeStyle:"short"},e);function _e(r,e,t){let s=(n,o)=>Et(`${j(r,n)}T${o}Z`),i=n=>n+s(t,e)-s(n,St(r,n));return i(i(Math.floor(t/60)*60))}var qt=(r,e)=>new Date(Date.parse(r)+e*864e5).toISOString().slice(0,10);function at(r){let e=Math.floor(r/60);return e<1?"under a minute":e<60?`${e} min`:`${Math.floor(e/60)} h ${e%60} min`}var kt=60,Ae=8,Ye=4,Ze=64,F=(r,e)=>!!r&&r.activity===e?.activity&&r.start===e.start&&r.end===e.end,S=class extends b{constructor(){super(...arguments);this.zoom=1;this.width=0;this.byKeyboard=!1;this.resizing=new ResizeObserver(()=>this.width=this.clientWidth)}connectedCallback(){super.connectedCallback(),this.resizing.observe(this)}disconnectedCallback(){super.disconnectedCallback(),this.resizing.disconnect()}updated(t){let s=this.renderRoot.querySelector(".picked");this.byKeyboard&&t.has("day")&&(s??this.scroller).focus({preventScroll:!0});let i=t.get("zoom");if(!i)return;let n=this.scroller.clientWidth/2;this.scroller.scrollLeft=(this.scroller.scrollLeft+n)*this.zoom/i-n,s?.scrollIntoView({block:"nearest",inline:"center"})}render(){let t=nt(this.day),s=Math.round((this.day.end-this.day.start)/3600),i=[1,2,3,6].find(a=>a/s*(this.width-120)*this.zoom>Ze)??12,n=Array.from({length:Math.ceil(s/i)},(a,l)=>this.day.start+l*i*3600),o={"--zoom":String(this.zoom),"--tick":`${100*i/s}%`};return c`<div class="scroller" tabindex="0" role="group" aria-label="The day">
      <div class="grid" style=${R(o)}>
        <span class="name"></span>
        <div class="ruler quiet">
          ${n.map(a=>c`<span style=${R({left:this.left(a)})}>${_t(this.hass,a)}</span>`)}
        </div>
        ${this.day.activities.map((a,l)=>this.renderActivity(a,be(l),t.filter(u=>u.activity===a.id)))}
        ${this.day.inputs.map((a,l)=>this.renderInput(a,a.area!==this.day.inputs[l-1]?.area))}
      </div>
    </div>`}renderActivity(t,s,i){let n=i.slice(1).map((a,l)=>({start:i[l].end,end:a.start})).filter(({start:a,end:l})=>l>a&&l-a<=t.max_pause),o=this.drag?.to?.activity===t.id?this.drag.to:void 0;return c`<span class="name" title=${t.name}>${t.name}</span>
      <div
        class="lane"
        role="group"
        aria-label=${t.name}
        style=${R({"--color":s})}
        @pointerdown=${a=>this.grab(a,t.id)}
        @pointermove=${this.move}
        @pointerup=${this.drop}
        @pointercancel=${()=>this.drag=void 0}
      >
        ${n.map(a=>c`<i class="pause" title="Paused" style=${R(this.place(a))}></i>`)}
        ${i.map(a=>this.renderBar(a,t.name))}
        ${o?c`<i class="bar draft" style=${R(this.place(o))}><b>${ot(this.hass,o)}</b></i>`:h}
      </div>`}renderBar(t,s){let i=`${s}, ${ot(this.hass,t)}, ${t.label?"confirmed":"a guess"}`;return c`<button
      class=${ye({bar:!0,guess:!t.label,picked:F(t,this.picked)})}
      style=${R(this.place(t))}
      title=${i}
      aria-label=${i}
      @pointerdown=${n=>this.grab(n,t.activity,t)}
      @click=${()=>this.tell("pick",t)}
      @keydown=${n=>this.press(n,t)}
    ></button>`}renderInput(t,s){let{start:i,end:n}=this.day,o=t.on.map(([a,l])=>`M${a-i} 0H${l-i}V1H${a-i}z`).join("");return c`${s?c`<b class="name area">${t.area||"No area"}</b><span></span>`:h}
      <span class="name quiet small" title=${t.name}>${t.name}</span>
      <svg viewBox="0 0 ${n-i} 1" preserveAspectRatio="none" aria-hidden="true">
        ${ie`<path d=${o}></path>`}
      </svg>`}left(t){return`${100*(Math.max(t,this.day.start)-this.day.start)/(this.day.end-this.day.start)}%`}place({start:t,end:s}){return{left:this.left(t),width:`calc(${this.left(Math.min(s,this.day.end))} - ${this.left(t)})`}}timeAt(t){let{left:s,width:i}=this.ruler.getBoundingClientRect();return Math.round((this.day.start+(t-s)/i*(this.day.end-this.day.start))/kt)*kt}within(t){return Math.min(Math.max(t,this.day.start),this.day.until)}tell(t,s){this.dispatchEvent(new CustomEvent(t,{detail:s}))}grab(t,s,i){if(t.button)return;t.stopPropagation();let n=t.currentTarget,{left:o,right:a}=n.getBoundingClientRect(),l=t.clientX,u=i?this.timeAt(l):this.within(this.timeAt(l)),m=a-o<3*Ae?0:Ae,p=!i||a-l<m?"end":l-o<m?"start":"whole";n.setPointerCapture(t.pointerId),this.byKeyboard=!1,this.drag={bar:i,from:i??{activity:s,start:u,end:u},grip:p,grabbedAt:u,x:l}}move(t){let s=this.drag;if(!s||!s.to&&Math.abs(t.clientX-s.x)<Ye)return;let i=this.timeAt(t.clientX)-s.grabbedAt;this.drag={...s,to:this.shifted(s.from,s.grip,i)}}drop(){let{bar:t,to:s}=this.drag??{};s&&s.end>s.start?this.tell("reshape",{bar:t,into:[s]}):t||this.tell("pick"),this.drag=void 0}press(t,s){let i={ArrowLeft:-kt,ArrowRight:kt}[t.key];if(t.ctrlKey||t.metaKey||!(i||["Delete","Backspace","s","S"].includes(t.key)))return;t.preventDefault(),this.byKeyboard=!0;let n=this.shifted(s,t.shiftKey?"end":"whole",i??0);n.end>n.start&&this.tell("reshape",{bar:s,into:i?[n]:t.key.toLowerCase()==="s"?xt(s):[]})}shifted({activity:t,start:s,end:i},n,o){let a=[n==="end"?s:this.within(s+o),n==="start"?i:this.within(i+o)];return{activity:t,start:Math.min(...a),end:Math.max(...a)}}static{this.styles=[x,v`
      .scroller {
        overflow-x: auto;
        direction: ltr;
      }
      .scroller:focus-visible {
        outline: 1px dotted var(--secondary-text-color);
      }
      .grid {
        --names: min(150px, 26vw);
        display: grid;
        grid-template-columns: var(--names) 1fr;
        align-items: stretch;
        width: calc(var(--names) + (100% - var(--names)) * var(--zoom));
        user-select: none;
      }
      .name {
        position: sticky;
        left: 0;
        z-index: 3;
        align-content: center;
        padding-right: 8px;
        overflow: hidden;
        text-overflow: ellipsis;
        white-space: nowrap;
        background: var(--card-background-color);
      }
      .area {
        padding-top: 10px;
        font-weight: 500;
      }
      .small,
      .ruler {
        font-size: 12px;
      }
      .ruler,
      .lane {
        position: relative;
        height: 22px;
      }
      .ruler span {
        position: absolute;
        padding-left: 3px;
        white-space: nowrap;
      }
      .lane,
      svg {
        background: linear-gradient(to right, var(--divider-color) 1px, transparent 0) 0 0 / var(--tick) 100%;
      }
      .lane {
        height: 36px;
        border-top: 1px solid var(--divider-color);
        cursor: crosshair;
      }
      .bar,
      .pause {
        position: absolute;
        top: 6px;
        height: 24px;
        min-width: 5px;
        min-height: 0;
        padding: 0;
        border: 1px solid var(--color);
        border-radius: 4px;
        background: var(--color);
        cursor: grab;
      }
      .guess {
        background: color-mix(in srgb, var(--color) 30%, var(--card-background-color));
      }
      .pause {
        top: 13px;
        height: 10px;
        min-width: 0;
        border: none;
        border-radius: 0;
        background: repeating-linear-gradient(135deg, var(--color) 0 2px, transparent 2px 4px);
      }
      /* A finger scrolls the day, unless it is on the stretch that was tapped. */
      .picked {
        z-index: 1;
        box-shadow: 0 0 0 2px var(--primary-text-color);
        touch-action: none;
      }
      .draft {
        z-index: 4;
        pointer-events: none;
      }
      .draft b {
        position: absolute;
        bottom: 100%;
        padding: 0 4px;
        font: 12px sans-serif;
        white-space: nowrap;
        background: var(--card-background-color);
      }
      svg {
        box-sizing: border-box;
        width: 100%;
        height: 19px;
        padding: 4px 0;
      }
      path {
        fill: var(--secondary-text-color);
        stroke: var(--secondary-text-color);
        stroke-width: 0.6px;
        vector-effect: non-scaling-stroke;
      }
    `]}};d([g({attribute:!1})],S.prototype,"hass",2),d([g({attribute:!1})],S.prototype,"day",2),d([g({attribute:!1})],S.prototype,"picked",2),d([g({type:Number})],S.prototype,"zoom",2),d([f()],S.prototype,"drag",2),d([st(".ruler")],S.prototype,"ruler",2),d([st(".scroller")],S.prototype,"scroller",2),d([f()],S.prototype,"width",2);w("meanwhile-lanes",S);var Ge=300,lt=class extends A{willUpdate(e){if(!e.has("stretch"))return;let t=this.stretch,s={activity:t.activity,start:String(t.start),end:String(t.end)},i=async()=>{let n=await k(this.hass,"why",s);F(t,this.stretch)&&(this.reasons=n)};this.reasons=void 0,window.clearTimeout(this.timer),this.timer=window.setTimeout(()=>{this.attempt(i)},Ge)}render(){return c`${this.renderProblem()}${this.reasons?.sure_sign?c`<p>A sure sign showed it.</p>`:h}
    ${this.renderInputs()}`}renderInputs(){return this.reasons?this.reasons.known?this.reasons.inputs.length?c`<p class="quiet">Why: how much each input adds to the chance, or takes from it</p>
      <ul>
        ${this.reasons.inputs.map(({name:e,area:t,weight:s})=>{let i=Math.round(100*Math.abs(s));return c`<li title=${t}>
            <span>${e}</span>
            <i class=${s<0?"against":""} style=${R({width:`${i}%`})}></i>
            <span class="quiet">${s<0?"\u2212":"+"}${i}</span>
          </li>`})}
      </ul>`:c`<p class="quiet">No input had a say in it.</p>`:c`<p class="quiet">The model has not learned this activity yet.</p>`:c`<p class="quiet">Asking the model why…</p>`}static{this.styles=[x,v`
      li {
        display: grid;
        grid-template-columns: minmax(0, 200px) minmax(60px, 240px) auto;
        align-items: center;
        gap: 8px;
      }
      i {
        height: 10px;
        border-radius: 5px;
        background: var(--primary-color);
      }
      .against {
        background: var(--error-color);
      }
    `]}};d([g({attribute:!1,hasChanged:(e,t)=>!F(e,t)})],lt.prototype,"stretch",2),d([f()],lt.prototype,"reasons",2);w("meanwhile-why",lt);var Ee=[1,3,8,24],ct=r=>r.target.value,P=class extends A{constructor(){super(...arguments);this.date="";this.replaying=!1;this.zoom=0;this.undoable=[];this.saving=Promise.resolve();this.press=t=>{let s=t.composedPath()[0]instanceof HTMLInputElement;t.key==="z"&&(t.ctrlKey||t.metaKey)&&!s&&this.undo()}}connectedCallback(){super.connectedCallback(),this.addEventListener("keydown",this.press),this.open(j(this.hass,H()))}async open(t){t&&([this.date,this.day,this.picked,this.undoable]=[t,void 0,void 0,[]],await this.attempt(async()=>{await this.saving;let s=await k(this.hass,"day",{date:t});if(t!==this.date||([this.day,this.replaying]=[s,s.replay],!s.replay))return;let i=await k(this.hass,"replay",{date:t});t===this.date&&this.day&&([this.day,this.replaying]=[{...this.day,shown:i},!1])}))}apply(t){if(!this.day)return;let s=this.date;this.day={...this.day,labels:pe(this.day.labels,t)};let i=()=>O(this.hass,"labels",{add:t.add,remove:t.remove.map(({id:a})=>a)}),n=this.saving,o=this.attempt(()=>n.then(i));this.saving=o.then(async a=>{if(a)return;let l=await k(this.hass,"day",{date:s}).catch(()=>{});s===this.date&&([this.day,this.undoable]=[l&&this.day&&{...this.day,labels:l.labels},[]])})}change(t){this.undoable=[...this.undoable,t],this.apply(t)}undo(){let t=this.undoable.at(-1);this.undoable=this.undoable.slice(0,-1),t&&this.apply(de(t))}reshape({bar:t,into:s}){this.change(me(t,s)),this.picked=s[0]}addStretch(t){let s=Math.min(t.until,(t.start+t.end)/2);this.reshape({into:[{activity:t.activities[0].id,start:Math.max(s-900,t.start),end:s}]})}async addActivity(t){t.preventDefault();let s=t.target;await this.attempt(async()=>{let i=await O(this.hass,"activity",{name:new FormData(s).get("name")});this.day&&={...this.day,activities:[...this.day.activities,i]},s.reset()})}render(){let[t,s]=[this.day,j(this.hass,H())],i=t&&nt(t).find(n=>F(n,this.picked));return c`<div class="row tools">
        <button aria-label="The day before" @click=${()=>this.open(qt(this.date,-1))}>‹</button>
        <input
          type="date"
          aria-label="Day"
          max=${s}
          .value=${this.date}
          @change=${n=>this.open(ct(n))}
        />
        <button
          aria-label="The day after"
          ?disabled=${this.date>=s}
          @click=${()=>this.open(qt(this.date,1))}
        >
          ›
        </button>
        <button aria-label="Zoom out" ?disabled=${!this.zoom} @click=${()=>this.zoom--}>−</button>
        <button aria-label="Zoom in" ?disabled=${this.zoom===Ee.length-1} @click=${()=>this.zoom++}>+</button>
        <span class="grow"></span>
        <button ?disabled=${!this.undoable.length} @click=${this.undo}>Undo</button>
        ${t?this.renderReview(t):h}
      </div>
      ${this.renderProblem()} ${t?this.renderDay(t):h}
      ${t&&i?this.renderPicked(t,i):h}`}renderReview(t){return ue(t)?c`<button title="Press to take that back" @click=${()=>this.change(ge(t))}>
          ✓ Reviewed
        </button>`:c`<button
          class="main"
          ?disabled=${this.replaying||!t.inputs.length}
          @click=${()=>this.change(fe(t))}
        >
          This day is right
        </button>`}renderDay(t){let s=this.replaying?this.problem?"This day could not be worked out. Open it again to try once more.":"Working out this day from the journal\u2026":t.inputs.length?"Pale stretches are guesses, solid ones are confirmed, and hatching is a pause. Drag to add or move one.":"The journal has nothing of this day.";return c`<ha-card>
      <form class="row" @submit=${this.addActivity}>
        <button type="button" ?disabled=${!t.activities.length} @click=${()=>this.addStretch(t)}>
          Add a stretch
        </button>
        <span class="grow"></span>
        <input name="name" required aria-label="A new activity's name" placeholder="A new activity" />
        <button>Add activity</button>
      </form>
      <p class="quiet" role="status">${s}</p>
      <meanwhile-lanes
        .hass=${this.hass}
        .day=${t}
        .picked=${this.picked}
        .zoom=${Ee[this.zoom]}
        @pick=${i=>this.picked=i.detail??void 0}
        @reshape=${i=>this.reshape(i.detail)}
      ></meanwhile-lanes>
    </ha-card>`}renderPicked(t,s){let i=(...a)=>this.reshape({bar:s,into:a}),n=s.end-s.start,o=a=>{let l=m=>{if(!ct(m))return;let p=_e(this.hass,ct(m),(t.start+t.end)/2),$=Math.min(a==="end"&&p===t.start?t.end:p,t.until),_={...s,[a]:$},q=a==="start"?{start:$,end:Math.min($+n,t.until)}:{start:$-n,end:$},Pt=_.end>_.start?_:{...s,...q};Pt.end>Pt.start&&i(Pt)};return c`<input
        type="time"
        aria-label=${a==="start"?"From":"To"}
        .value=${zt(St(this.hass,s[a]))}
        @blur=${m=>ct(m)!==St(this.hass,s[a])&&l(m)}
      />`};return c`<ha-card class="picked">
      <div class="row">
        <select aria-label="Activity" @change=${a=>i({...s,activity:ct(a)})}>
          ${t.activities.map(({id:a,name:l})=>c`<option value=${a} .selected=${zt(a===s.activity)}>${l}</option>`)}
        </select>
        ${o("start")} ${o("end")}
        <span class="quiet grow">${at(n)}</span>
        ${s.label?h:c`<button @click=${()=>i(s)}>Confirm</button>`}
        <button @click=${()=>i(...xt(s))}>Split</button>
        <button @click=${()=>i()}>Delete</button>
        <button aria-label="Close" @click=${()=>this.picked=void 0}>✕</button>
      </div>
      <meanwhile-why .hass=${this.hass} .stretch=${s}></meanwhile-why>
    </ha-card>`}static{this.styles=[x,v`
      .tools {
        margin-bottom: 12px;
      }
      .picked {
        position: sticky;
        bottom: 8px;
        z-index: 5;
        box-shadow: 0 2px 12px rgb(0 0 0 / 30%);
      }
    `]}};d([f()],P.prototype,"date",2),d([f()],P.prototype,"day",2),d([f()],P.prototype,"replaying",2),d([f()],P.prototype,"picked",2),d([f()],P.prototype,"zoom",2),d([f()],P.prototype,"undoable",2);w("meanwhile-day",P);var Se=["history.csv","labels.csv","entities.csv","settings.yaml"];async function ke(r,e){let t=[],s={};for(;s;){let n=await bt(r,wt(e,s)),o=n.headers.get("Meanwhile-Next");t.push(await n.blob()),s=o?{after:o}:void 0}let i=Object.assign(document.createElement("a"),{href:URL.createObjectURL(new Blob(t)),download:e});i.click(),window.setTimeout(()=>URL.revokeObjectURL(i.href),6e4)}var Ce=3,Xe=12*2**20,Ct=(r,e)=>`${r} ${e}${r===1?"":"s"}`;function Je({known:r,score:e}){if(!r)return"Not learned yet.";if(!e)return"Not measured yet.";let t=e.false_starts?Ct(e.false_starts,"false start"):"no false start";if(!e.stretches)return`It did not happen, and had ${t}.`;let s=e.delay_s===null?"":` It usually noticed within ${Math.max(Math.round(e.delay_s),1)} s.`;return`Found ${e.found} of ${e.stretches}, missed ${e.stretches-e.found}, ${t}.${s}`}function ts(r){let e=Math.ceil(Ce-r.reviewed_days-.1);if(e>0)return`Review ${Ct(e,"more day")} on the Day page. ${Ce} are enough to begin with.`;let s=r.activities.filter(i=>i.needs_labels).sort((i,n)=>i.labels-n.labels).slice(0,3).map(i=>`${i.name} (${Ct(i.labels,"label")})`);return s.length?`Review days that had ${s.join(", ")}.`:"Answer the questions, and review days that went wrong."}var K=class extends A{constructor(){super(...arguments);this.news=""}connectedCallback(){super.connectedCallback(),this.attempt(()=>this.load())}async load(){this.report=await k(this.hass,"report")}upload(){let t=this.chooser.files?.[0];if(t)return this.swap(async()=>{if(t.size>Xe)throw new Error("the model is larger than the limit of 12 MiB");let{missing:s}=await O(this.hass,"model.meanwhile",t);return`The model is running${s.length?`, without ${s.join(", ")}`:""}.`})}rollBack(){return this.swap(()=>O(this.hass,"roll_back").then(()=>"The earlier model is running."))}async swap(t){this.news="Changing the model\u2026",await this.attempt(async()=>this.news=await t())?await this.attempt(()=>this.load()):this.news="",this.chooser.value=""}render(){let t=this.report;return c`${this.renderProblem()}
      <ha-card
        >${t?this.renderScores(t):c`<p class="quiet">Measuring on your reviewed days…</p>`}</ha-card
      >
      <ha-card>
        <h2>Make it better</h2>
        ${t?c`<p>${ts(t)}</p>`:h}
        <p>
          Then run this on a desktop, where the manual says how to get the command. It installs the new model if that is
          better.
        </p>
        <code>meanwhile retrain --url ${location.origin}</code>
        <p class="row">
          <button @click=${()=>this.chooser.click()}>Upload a model</button>
          <input type="file" accept=".meanwhile" hidden @change=${this.upload} />
          ${t?.earlier?c`<button @click=${this.rollBack}>
                  Roll back to the ${t.earlier==="starter"?"ready-made":"other trained"} model
                </button>`:h}
          <span role="status">${this.news}</span>
        </p>
      </ha-card>
      <ha-card>
        <h2>Export</h2>
        <p>To train with no connection, put all four in one folder. They are a record of your household's life.</p>
        <code>meanwhile train --config settings.yaml --out home.meanwhile</code>
        <p class="row">
          ${Se.map(s=>c`<button @click=${()=>this.attempt(()=>ke(this.hass,s))}>${s}</button>`)}
        </p>
      </ha-card>`}renderScores(t){let s=t.scored_days?`On ${Ct(t.scored_days,"reviewed day")} that it has not learned from:`:t.model==="trained"?"On days that were held out while it was trained:":"Review a day to see how it does in your home.";return c`<h2>${t.model==="starter"?"The ready-made model":"Your own model"}</h2>
      <p class="quiet">${s}</p>
      <dl>
        ${t.activities.map(i=>c`<dt>${i.name}</dt>
              <dd>${Je(i)}</dd>`)}
      </dl>`}static{this.styles=[x,v`
      dl {
        display: grid;
        grid-template-columns: fit-content(35%) 1fr;
        gap: 6px 16px;
        margin: 0;
        overflow-wrap: anywhere;
      }
      dt {
        font-weight: 500;
      }
      dd {
        margin: 0;
      }
      code {
        display: block;
        padding: 8px 12px;
        border-radius: 8px;
        background: var(--secondary-background-color);
        overflow-wrap: anywhere;
        user-select: all;
      }
    `]}};d([f()],K.prototype,"report",2),d([f()],K.prototype,"news",2),d([st("input")],K.prototype,"chooser",2);w("meanwhile-model",K);var es=(r,e,t)=>Object.values(r.entities).filter(s=>s.platform==="meanwhile"&&s.translation_key===t&&s.entity_id.startsWith(`${e}.`)),Tt=class extends b{connectedCallback(){super.connectedCallback(),this.timer=window.setInterval(()=>this.requestUpdate(),15e3)}disconnectedCallback(){super.disconnectedCallback(),window.clearInterval(this.timer)}render(){let e=es(this.hass,"sensor","activity").flatMap(s=>{let i=this.hass.states[s.entity_id];return i?[{name:s.name??i.attributes.friendly_name,state:i}]:[]}),t=e.filter(({state:s})=>s.state==="active"||s.state==="paused");if(!t.length){let s=e.some(({state:i})=>i.state==="idle");return c`<p class="quiet">${s?"Nothing is going on.":"Meanwhile is not recognising just now."}</p>`}return c`<ul>
      ${t.map(({name:s,state:i})=>c`<li class=${i.state}>
            <ha-icon icon=${i.state==="active"?"mdi:play-circle":"mdi:pause-circle"}></ha-icon>
            <div><b>${s}</b><br /><span class="quiet">${ss(i)}</span></div>
          </li>`)}
    </ul>`}static{this.styles=[x,v`
      li {
        display: flex;
        align-items: center;
        gap: 12px;
        padding: 6px 0;
        overflow-wrap: anywhere;
      }
      b {
        font-weight: 500;
      }
      ha-icon {
        --mdc-icon-size: 32px;
        color: var(--primary-color);
      }
      .paused ha-icon {
        color: var(--warning-color);
      }
    `]}};d([g({attribute:!1})],Tt.prototype,"hass",2);function ss({state:r,attributes:e,last_changed:t}){let s=at(H()-Et(e.started??t)),i=r==="active"?`Active, ${s} so far`:`Paused for ${at(H()-Et(t))}, ${s} since it started`;return e.area?`${i} \xB7 ${e.area}`:i}w("meanwhile-now",Tt);var Rt=class extends A{constructor(){super(...arguments);this.saving=new Set}connectedCallback(){super.connectedCallback(),this.attempt(async()=>this.questions=await k(this.hass,"questions"))}async answer(t,s){this.saving.has(t)||(this.saving.add(t),await this.attempt(async()=>{await O(this.hass,"labels",{add:s?[s]:[],remove:t.answer?[t.answer.id]:[]}),this.questions=this.questions?.map(i=>i===t?{...t,answer:s}:i)}),this.saving.delete(t))}render(){let t=this.questions?this.questions.length?"These answers would teach the model most. Leave out any that you do not remember.":"There is nothing in the last three days that the model is unsure of.":"Looking through the last three days\u2026";return c`${this.renderProblem()}
      <p class="quiet" role="status">${t}</p>
      ${this.questions?.map(s=>this.renderQuestion(s))}`}renderQuestion(t){let s=j(this.hass,t.start)===j(this.hass,H()),i=n=>()=>this.answer(t,z(t,n));return c`<ha-card>
      <div class="row">
        <div class="grow">
          <h2>${t.name}?</h2>
          <span class="quiet"
            >${s?"Today":xe(this.hass,t.start)}, ${ot(this.hass,t)}</span
          >
        </div>
        ${t.answer?c`<span>You said ${t.answer.happened?"yes":"no"}.</span>
                <button @click=${()=>this.answer(t)}>Undo</button>`:c`<button @click=${i(!0)}>Yes</button><button @click=${i(!1)}>No</button>`}
      </div>
    </ha-card>`}static{this.styles=x}};d([f()],Rt.prototype,"questions",2);w("meanwhile-questions",Rt);var Te={Now:r=>c`<ha-card><meanwhile-now .hass=${r}></meanwhile-now></ha-card>`,Day:r=>c`<meanwhile-day .hass=${r}></meanwhile-day>`,Questions:r=>c`<meanwhile-questions .hass=${r}></meanwhile-questions>`,Model:r=>c`<meanwhile-model .hass=${r}></meanwhile-model>`},Q=class extends b{constructor(){super(...arguments);this.narrow=!1;this.route={prefix:"/meanwhile",path:""}}render(){let t=Object.keys(Te),s=n=>`/${n.toLowerCase()}`,i=t.find(n=>s(n)===this.route.path)??"Now";return c`<header>
        <ha-menu-button .hass=${this.hass} .narrow=${this.narrow}></ha-menu-button>
        <h1 ?hidden=${this.narrow}>Meanwhile</h1>
        <nav>
          ${t.map(n=>c`<a href=${this.route.prefix+s(n)} aria-current=${n===i?"page":"false"}
                >${n}</a
              >`)}
        </nav>
      </header>
      <main class=${i}>${Te[i](this.hass)}</main>`}static{this.styles=[x,v`
      header,
      nav,
      a {
        display: flex;
        align-items: center;
        height: var(--header-height, 56px);
        box-sizing: border-box;
      }
      header {
        position: sticky;
        top: 0;
        z-index: 6;
        padding: 0 4px;
        border-bottom: var(--app-header-border-bottom, 1px solid var(--divider-color));
        background: var(--app-header-background-color);
        color: var(--app-header-text-color);
      }
      h1 {
        margin: 0 24px 0 12px;
        font-size: 20px;
        font-weight: 400;
      }
      a {
        padding: 0 14px;
        border-block: 2px solid transparent;
        color: inherit;
        text-decoration: none;
      }
      a[aria-current="page"] {
        border-bottom-color: currentColor;
        font-weight: 500;
      }
      main {
        max-width: 760px;
        margin: auto;
        padding: 12px;
      }
      main.Day {
        max-width: none;
      }
    `]}};d([g({attribute:!1})],Q.prototype,"hass",2),d([g({type:Boolean})],Q.prototype,"narrow",2),d([g({attribute:!1})],Q.prototype,"route",2);w("meanwhile-panel",Q);
/*! Bundled license information:

@lit/reactive-element/css-tag.js:
  (**
   * @license
   * Copyright 2019 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

@lit/reactive-element/reactive-element.js:
lit-html/lit-html.js:
lit-element/lit-element.js:
@lit/reactive-element/decorators/custom-element.js:
@lit/reactive-element/decorators/property.js:
@lit/reactive-element/decorators/state.js:
@lit/reactive-element/decorators/event-options.js:
@lit/reactive-element/decorators/base.js:
@lit/reactive-element/decorators/query.js:
@lit/reactive-element/decorators/query-all.js:
@lit/reactive-element/decorators/query-async.js:
@lit/reactive-element/decorators/query-assigned-nodes.js:
lit-html/directive.js:
  (**
   * @license
   * Copyright 2017 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/is-server.js:
  (**
   * @license
   * Copyright 2022 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

@lit/reactive-element/decorators/query-assigned-elements.js:
  (**
   * @license
   * Copyright 2021 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directive-helpers.js:
lit-html/directives/live.js:
  (**
   * @license
   * Copyright 2020 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directives/class-map.js:
lit-html/directives/style-map.js:
  (**
   * @license
   * Copyright 2018 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)
*/
